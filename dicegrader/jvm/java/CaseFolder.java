package dicegrader.runtime;

import java.io.DataInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The warm runner's working folder, which each case finds as a fresh process would. */
final class CaseFolder {
    // A file that a program never closes keeps its descriptor until it is collected.
    private static final int CASES_BETWEEN_COLLECTIONS = 200;

    private final int limit;
    /** The files that every case is given, with when they were last changed. */
    private final Map<File, Long> given = new HashMap<>();
    private String[] writes = {};
    private long allowed;
    private int cases;

    CaseFolder(int limit) {
        this.limit = limit;
        for (File file : files()) {
            given.put(file, file.lastModified());
        }
    }

    void begin(DataInputStream job) throws IOException {
        allowed = limit;
        for (int left = job.readInt(); left > 0; left--) {
            try (FileOutputStream file = new FileOutputStream(Wire.readText(job))) {
                byte[] content = Wire.readBytes(job);
                file.write(content);
                allowed += content.length;
            }
        }
        writes = Wire.readTexts(job);
    }

    /** The files to read back, each null where there is none. */
    byte[][] written() throws IOException {
        long size = 0;
        for (File file : files()) {
            size += isAsGiven(file) ? 0 : file.length() + 1024;
        }
        if (size > allowed) {
            Runner.leaveToFreshProcess();
        }
        byte[][] contents = new byte[writes.length][];
        for (int i = 0; i < writes.length; i++) {
            File file = new File(writes[i]);
            contents[i] = file.isFile() ? Files.readAllBytes(file.toPath()) : null;
        }
        return contents;
    }

    /** False if the folder cannot be put back as it was. */
    boolean clear() {
        if (limit > 0 && ++cases % CASES_BETWEEN_COLLECTIONS == 0) {
            System.gc();
        }
        int kept = 0;
        for (File file : files()) {
            if (isAsGiven(file)) {
                kept++;
            } else if (!file.delete()) {
                return false;
            }
        }
        return kept == given.size();
    }

    private boolean isAsGiven(File file) {
        return given.containsKey(file) && given.get(file) == file.lastModified();
    }

    private List<File> files() {
        return limit == 0 ? List.of() : under(new File("."), new ArrayList<>());
    }

    private static List<File> under(File folder, List<File> found) {
        for (File file : folder.listFiles()) {
            if (file.isDirectory()) {
                under(file, found);
            } else {
                found.add(file);
            }
        }
        return found;
    }
}
