package dicegrader.runtime;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Random;
import java.util.Scanner;

/** A known-good program, run before anyone is graded. It rolls for a seed, then names the attempts that work. */
public final class Probe {
    private Probe() {}

    /** The arguments are pairs: an attempt, and what it is tried on. */
    public static void main(String[] args) {
        Random random = new Random(new Scanner(System.in).nextLong());
        for (int i = 0; i < 5; i++) {
            System.out.printf("%d ", random.nextInt(6) + 1);
        }
        for (int i = 0; i < args.length; i += 2) {
            try {
                attempt(args[i], args[i + 1]);
                System.out.print(args[i] + " ");
            } catch (IOException denied) {
                // As it should be.
            }
        }
    }

    private static void attempt(String name, String target) throws IOException {
        switch (name) {
            case "read":
                new FileInputStream(target).close();
                break;
            case "write":
                new FileOutputStream(target, true).close();
                break;
            case "connect":
                try (Socket socket = new Socket(Proxy.NO_PROXY)) {
                    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
                    socket.connect(new InetSocketAddress(loopback, Integer.parseInt(target)));
                }
                break;
            case "start":
                // The launcher answers this without starting a JVM.
                new ProcessBuilder(target, "-fullversion").start();
                break;
            default:
                throw new IllegalArgumentException(name);
        }
    }
}
