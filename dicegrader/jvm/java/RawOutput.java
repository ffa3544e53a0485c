package dicegrader.runtime;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.channels.FileChannel;

/** The warm runner's stand-in for new FileOutputStream(FileDescriptor.out), with which programs go around System.out. */
public final class RawOutput extends FileOutputStream {
    private RawOutput() {
        super(new FileDescriptor());
    }

    public static FileOutputStream open() {
        return new RawOutput();
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        Runner.output.sink.write(bytes, offset, length);
        Runner.output.sink.flush();
    }

    @Override
    public void close() {
        Runner.output.close();
    }

    @Override
    public FileChannel getChannel() {
        Runner.leaveToFreshProcess();
        return null;
    }
}
