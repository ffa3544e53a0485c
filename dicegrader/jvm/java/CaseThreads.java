package dicegrader.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/** The life of a case's threads: a process lasts until its last non-daemon thread ends, and then takes the rest with it. */
final class CaseThreads {
    private static final int MAX_LEFT_OVER = 48;
    private static final int MAX_WAITS_FOR_A_BUSY_THREAD = 50;
    private static final ThreadGroup GROUP = new ThreadGroup("main");

    /** Threads of earlier cases that would not end. Java cannot kill them, so they are kept from the streams. */
    private static volatile List<Thread> leftOver = List.of();

    private CaseThreads() {}

    static boolean isLeftOver() {
        return !leftOver.isEmpty() && leftOver.contains(Thread.currentThread());
    }

    static void stopIfLeftOver() {
        if (isLeftOver()) {
            throw new Hooks.CaseEnded();
        }
    }

    static void runToEnd(Runnable program) {
        Thread running = new Thread(GROUP, program, "main");
        running.start();
        while (running != null && !Hooks.exited) {
            joinBriefly(running);
            running = null;
            for (Thread thread : ofThisCase()) {
                if (!thread.isDaemon()) {
                    running = thread;
                }
            }
        }
    }

    /** Asks the remaining threads to end. False if some live on, and so may still change the classes that they ran. */
    static boolean dismiss() {
        List<Thread> remaining = ofThisCase();
        if (remaining.isEmpty()) {
            return true;
        }
        List<Thread> stubborn = new ArrayList<>(leftOver);
        stubborn.addAll(remaining);
        leftOver = List.copyOf(stubborn);
        for (Thread thread : remaining) {
            thread.interrupt();
        }
        joinBriefly(remaining.get(0));
        boolean allEnded = true;
        for (Thread thread : remaining) {
            for (int waits = 0; thread.getState() == Thread.State.RUNNABLE; waits++) {
                if (waits == MAX_WAITS_FOR_A_BUSY_THREAD) {
                    Runner.leaveToFreshProcess();
                }
                joinBriefly(thread);
            }
            allEnded &= !thread.isAlive();
        }
        stubborn.removeIf(thread -> !thread.isAlive());
        if (stubborn.size() > MAX_LEFT_OVER) {
            Runner.leaveToFreshProcess();
        }
        leftOver = stubborn;
        return allEnded;
    }

    static void joinBriefly(Thread thread) {
        try {
            thread.join(1);
        } catch (InterruptedException wokenEarly) {
            // Every caller looks at the thread again.
        }
    }

    private static List<Thread> ofThisCase() {
        Thread[] all = new Thread[GROUP.activeCount() + 16];
        List<Thread> threads = new ArrayList<>();
        for (int i = GROUP.enumerate(all) - 1; i >= 0; i--) {
            if (!leftOver.contains(all[i]) && !servesEveryCase(all[i])) {
                threads.add(all[i]);
            }
        }
        return threads;
    }

    private static boolean servesEveryCase(Thread thread) {
        return thread instanceof ForkJoinWorkerThread && ((ForkJoinWorkerThread) thread).getPool() == ForkJoinPool.commonPool();
    }
}
