package dicegrader.runtime;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** System.in for the case that is running. Like the real one, it stays closed once it is closed. */
final class CaseInput extends InputStream {
    private ByteArrayInputStream content;

    void begin(byte[] input) {
        content = new ByteArrayInputStream(input);
    }

    private ByteArrayInputStream open() throws IOException {
        CaseThreads.stopIfLeftOver();
        if (content == null) {
            throw new IOException("Stream closed");
        }
        return content;
    }

    @Override
    public int read() throws IOException {
        return open().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return length == 0 ? 0 : open().read(buffer, offset, length);
    }

    @Override
    public int available() throws IOException {
        return open().available();
    }

    @Override
    public void close() {
        content = null;
    }
}
