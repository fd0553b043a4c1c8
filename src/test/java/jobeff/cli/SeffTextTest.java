package jobeff.cli;

import org.junit.jupiter.api.Test;

class SeffTextTest {
    @Test
    void savedSeffOutputIsRefusedByNameWithWhatToGiveInstead() {
        String saved = Jobeff.text("slurm-26.05/seff.txt");
        Jobeff.on(saved).isRefusal(1, "output of seff", "sacct -j");
        Jobeff.on(saved.replace("\n", "\r\n> ")).isRefusal(1, "output of seff", "sacct -j");
    }
}
