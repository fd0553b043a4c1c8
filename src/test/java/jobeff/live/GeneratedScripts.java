package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;
import jobeff.cli.WastefulRuns;

/** Seeded scripts that ask for what {@link WastefulRuns} held, in varied spellings and among lines that look like directives. */
record GeneratedScripts(
        String runs, String mark, List<List<String>> spellings, List<String> decoys, String opening, String closing) {
    static final GeneratedScripts SLURM = new GeneratedScripts(
            WastefulRuns.slurm(),
            "#SBATCH ",
            List.of(
                    List.of("-c «8»", "-c«8»", "--cpus-per-task=«8»", "--cpus-per-t '«8»'", "-n «8»"),
                    List.of("--mem=«8G»", "--mem \"«8192»\"", "--mem-per-cpu=«1g»", "--mem=1G --mem=«8gb»"),
                    List.of("-t «240»", "--time=«4:00:00»", "-t«0-4»", "--time '«240:00»'")),
            List.of(
                    "#SBATCH --comment='-c 9 --mem=9G'",
                    "##SBATCH -c 64",
                    " #SBATCH -t 9",
                    "#SBATCH --export=ALL,mem=9G # Åsa: -t 9",
                    ""),
            "#!/bin/bash\n",
            "true\n#SBATCH --mem=9G\n");
    static final GeneratedScripts GRID_ENGINE = new GeneratedScripts(
            WastefulRuns.gridEngine("h_vmem=1G"),
            "#$ ",
            List.of(
                    List.of("-pe smp «8»", "-pe smp \"«8»\"", "-cwd -pe smp «2-8»"),
                    List.of(
                            "-l h_vmem=«1G»",
                            "-l 'h_vmem=«1024M»'",
                            "-l h_stack=9M,h_vmem=«1G»",
                            "-soft -l mem_free=9G -hard -l h_vmem=«1G»"),
                    List.of("-l h_rt=«4:00:00»", "-l h_rt=«14400»", "-j y -l \"h_rt=«4::»\"")),
            List.of("#$ -v a=1,h_vmem=9G", "##$ -pe smp 64", " #$ -l h_rt=9", "#$ -j y # Åsa: -l h_rt=9", "", "true"),
            "#!/bin/bash\n",
            "true\n");
    static final GeneratedScripts HTCONDOR = new GeneratedScripts(
            WastefulRuns.htcondor(),
            "",
            List.of(
                    List.of("request_cpus = «8»", "RequestCpus=«8»", "  REQUEST_CPUS\t= «8»  "),
                    List.of("request_memory = «8GB»", "RequestMemory = «8192»", "request_memory=«8 G»")),
            List.of("# request_cpus = 64", "arguments = a \\\n request_memory = 9", "note = Åsa", ""),
            "executable = /srv/load\n",
            "queue\n");

    /** Writes a script, has jobeff edit it, and checks that only the values changed. */
    void writeEdited(Path file, long seed) throws IOException {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>();
        spellings.forEach(choices -> lines.add(mark + choices.get(random.nextInt(choices.size()))));
        decoys.stream().filter(decoy -> random.nextBoolean()).forEach(lines::add);
        Collections.shuffle(lines, random);
        String text = opening + String.join("\n", lines) + "\n" + closing;
        Files.writeString(file, text.replaceAll("[«»]", ""));

        Reply edit = Jobeff.on(runs, "advise", "--same-inputs", "--name", "*", "--script", file.toString(), "--write");

        assertThat(edit.status()).as("%s%s", text, edit.err()).isZero();
        assertThat(Files.readString(file))
                .matches(Pattern.quote(text).replaceAll("«[^»]*»", Matcher.quoteReplacement("\\E[\\w:]+\\Q")));
    }
}
