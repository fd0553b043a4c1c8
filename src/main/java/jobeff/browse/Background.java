package jobeff.browse;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that may take longer than a key should, and so is worked out while the screen goes on answering. */
final class Background<T> {
    private static final long PATIENCE_MILLIS = 30;

    private final CompletableFuture<T> result;
    private boolean waited;

    Background(Supplier<T> work, Executor worker) {
        result = CompletableFuture.supplyAsync(work, worker);
    }

    /** Null until it is there. Only the first call waits a moment, so that quick work never flickers. */
    @Nullable
    T ifReady() {
        if (!waited) {
            waited = true;
            result.handle((value, fault) -> true)
                    .completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        }
        return result.isDone() ? get() : null;
    }

    boolean working() {
        return !result.isDone();
    }

    T get() {
        try {
            return result.join();
        } catch (CompletionException failed) {
            if (failed.getCause() instanceof Error fatal) {
                throw fatal;
            }
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }
}
