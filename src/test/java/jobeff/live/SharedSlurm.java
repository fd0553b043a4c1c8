package jobeff.live;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/**
 * Gives test classes one Slurm lab, which the first starts and the end of the run stops. They run at the same time, so
 * each keeps to its own jobs.
 */
final class SharedSlurm extends TypeBasedParameterResolver<SlurmLab> {
    private record Running(SlurmLab lab) implements AutoCloseable {
        static Running start() {
            try {
                SlurmLab lab = SlurmLab.start(Files.createTempDirectory("jobeff-slurm"), Shell.PLAIN);
                Shell.install(lab.directory().resolve("app"));
                return new Running(lab);
            } catch (IOException cause) {
                throw new UncheckedIOException(cause);
            }
        }

        @Override
        public void close() {
            lab.stop();
            Shell.PLAIN.output("rm", "-r", lab.directory().toString());
        }
    }

    @Override
    public SlurmLab resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(Running.class, key -> Running.start(), Running.class)
                .lab();
    }

    /** Held by a test that fills or empties the partition gpu, or has jobs there. */
    static final Object GPU_NODE = new Object();
}
