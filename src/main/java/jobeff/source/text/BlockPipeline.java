package jobeff.source.text;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import jobeff.model.Failure;
import org.jspecify.annotations.Nullable;

/** Parses blocks of input on several threads, and commits their results in the input's order. */
public final class BlockPipeline implements AutoCloseable {
    private final int threads;
    private final Deque<Future<Runnable>> running = new ArrayDeque<>();
    private @Nullable ExecutorService pool;

    public BlockPipeline(int threads) {
        this.threads = threads;
    }

    /** {@code parse} runs on any thread, and returns the commit, which runs on this one. Few blocks are under way at once. */
    public void submit(Supplier<Runnable> parse) {
        if (pool == null) {
            pool = Executors.newFixedThreadPool(threads);
        }
        running.add(pool.submit(parse::get));
        while (running.size() > threads) {
            commitNext();
        }
    }

    /** Whether a block is best parsed on this thread, which spares a small input the start of others. */
    public boolean needsNoThread(boolean lastBlock) {
        return threads == 1 || (lastBlock && running.isEmpty());
    }

    public void commitAll() {
        while (!running.isEmpty()) {
            commitNext();
        }
    }

    private void commitNext() {
        try {
            running.remove().get().run();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw Failure.of("interrupted");
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(failed.getCause());
        }
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
        }
    }
}
