package jobeff.cli;

import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** With --same-inputs, the advice for {@link WastefulRuns} is 1 CPU, 1250M (1 GiB and 17%) and 1:30 hours (an hour, 17% and 25%). */
class DirectiveEditingTest {
    private static final String PBS = WastefulRuns.pbs("ncpus=8 mem=8gb select=1:ncpus=8:mem=8gb");
    private static final String TORQUE = WastefulRuns.pbs("nodes=1:ppn=8 mem=8gb");
    private static final String GRID = WastefulRuns.gridEngine("h_vmem=1G");

    @TempDir
    Path directory;

    private Reply edit(String runs, String text) throws IOException {
        return Jobeff.on(
                runs,
                "advise",
                "--same-inputs",
                "--name",
                "*",
                "--write",
                "--script",
                Files.writeString(directory.resolve("job"), text).toString());
    }

    static Stream<Arguments> onlyValuesChange() {
        return Stream.of(
                Arguments.of(
                        TORQUE,
                        "#PBS -l nodes=1:ppn=«8|1»,mem=«8gb|1250mb»,walltime=«4:00:00|01:30:00»\n#PBS -v sample=a,mem=60g\n"),
                Arguments.of(
                        PBS,
                        "#PBS -l select=1:ncpus=«8|1»:mem=\"«8gb|1250mb»\",walltime=«4:00:00|01:30:00» # Åsa hade -l walltime=9:00:00\n"),
                Arguments.of(
                        PBS,
                        "  #PBS -Vlwalltime=«14400|01:30:00»\n  #PBS -l select=1:ncpus=«8|1»:\\\nompthreads=«8|1»«|:mem=1250mb»\n"),
                Arguments.of(PBS, "#PBS -l ncpus=«8|1» -l walltime=1:00:00\n«|#PBS -l mem=1250mb\n»"),
                Arguments.of(PBS, "#PBS -N fit\n«|#PBS -l select=1:ncpus=1:mem=1250mb\n#PBS -l walltime=01:30:00\n»"),
                Arguments.of(
                        WastefulRuns.pbs("nodes=1:ppn=8 pvmem=1gb"),
                        "#PBS -l nodes=1:ppn=«8|1»,pvmem=«1gb|3750mb»,walltime=1:00:00\n"),
                Arguments.of(
                        WastefulRuns.gridEngine("m_mem_free=1G,h_vmem=2G,gpu=1,h_stack=10M"),
                        "#$ -pe smp «8|1» -l m_mem_free=«1G|1250M»,h_vmem=«2G|16G»,h_stack=10M\n#$ -l gpu=«1|8» -soft -l h_rt=9:0:0\n«|#$ -hard -l h_rt=01:30:00\n»"),
                Arguments.of(WastefulRuns.slurm(), "#SBATCH -Hc«8|1» -t 60\n«|#SBATCH --mem=1250M\n»printf 'a\r\n'\n"));
    }

    /** «a|b» is a before the edit, and b after it. */
    @ParameterizedTest
    @MethodSource
    void onlyValuesChange(String runs, String directives) throws IOException {
        String text = "#!/bin/bash\n" + directives + "./fit\n";
        String change = "«([^|]*)\\|([^»]*)»";

        Reply reply = edit(runs, text.replaceAll(change, "$1"));
        assertThat(reply.status()).as(reply.err()).isZero();
        assertThat(reply.err()).doesNotContain("left as it is");
        assertThat(Files.readString(directory.resolve("job"))).isEqualTo(text.replaceAll(change, "$2"));
    }

    static Stream<Arguments> whatIsNotSureIsRefusedWithTheLinesToPaste() {
        return Stream.of(
                Arguments.of(
                        GRID, "#!/bin/bash\n#$ -pe smp 8\ncat >post.sh <<X\n#$ -l h_vmem=30G\nX\n", "here-document"),
                Arguments.of(PBS, "#!/bin/bash\n#PBS -l select=1:ncpus=8 -l mem=8gb\n", "both select and job-wide"),
                Arguments.of(PBS, "#!/bin/bash\n#PBS -l select=1:ncpus=$N\n", "not a plain value"),
                Arguments.of(PBS, "#!/bin/bash\n#PBS -l select=1:ncpus=4+1:ncpus=4\n", "chunks differ"),
                Arguments.of(WastefulRuns.slurm(), "#!/bin/bash\n#PBS -l ncpus=8\n", "another scheduler"),
                Arguments.of(WastefulRuns.slurm(), "\uFEFF#!/bin/bash\n#SBATCH -c 8\n", "byte-order mark"),
                Arguments.of(
                        WastefulRuns.slurm(),
                        "#!/bin/bash\nsbatch <<X\n#!/bin/bash\n#SBATCH -c 8\nX\n",
                        "below its first command"),
                Arguments.of(WastefulRuns.htcondor(), "request_memory = MemoryUsage * 2\nqueue", "not a plain value"),
                Arguments.of(
                        WastefulRuns.htcondor(),
                        "request_memory = 8192\narguments = -Xmx$(request_memory)m\nqueue",
                        "uses the value"));
    }

    @ParameterizedTest
    @MethodSource
    void whatIsNotSureIsRefusedWithTheLinesToPaste(String runs, String text, String why) throws IOException {
        Reply refusal = edit(runs, text);

        assertThat(refusal.status()).isEqualTo(1);
        assertThat(refusal.err()).contains(why);
        assertThat(refusal.out()).containsIgnoringCase("1250M");
        assertThat(Files.readString(directory.resolve("job"))).isEqualTo(text);
    }

    @Test
    void aValueThatNoLineCanSetIsNotAdvised() {
        JsonNode ranks = Jobeff.report(WastefulRuns.pbs("ncpus=8 select=1:ncpus=8:mpiprocs=8"), "advise")
                .rows()
                .get(0);
        JsonNode unlike = Jobeff.report(
                        WastefulRuns.pbs("ncpus=8 mem=8gb select=1:ncpus=4:mem=6gb+1:ncpus=4:mem=2gb"),
                        "advise",
                        "--same-inputs")
                .rows()
                .get(0);

        assertThat(ranks.path("cpu_reason").asText()).isEqualTo("tasks");
        assertThat(unlike.path("mem_reason").asText()).isEqualTo("no-line");
        assertThat(texts(unlike, "lines")).containsExactly("#PBS -l walltime=01:15:00");
    }
}
