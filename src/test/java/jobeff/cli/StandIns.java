package jobeff.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A directory of scripts that stand in for a scheduler's commands, and log how they were called. */
record StandIns(Path directory) {
    /** Prints the header for the fields that {@link #withSlurm} says sacct has. */
    static final String SACCT_HEADER =
            "printf 'JobID\\037User\\037State\\037Start\\037End\\037NCPUS\\037TotalCPU\\037\\n'\n";

    StandIns withSlurm(String program, String script) throws IOException {
        return with(
                program, "[[ $1 != --helpformat ]] || exec echo JobID User State Start End NCPUS TotalCPU\n" + script);
    }

    StandIns with(String program, String script) throws IOException {
        Files.writeString(
                        directory.resolve(program),
                        "#!/bin/bash\nPATH=/usr/bin:/bin\necho \"$*\" >>\"$0.calls\"\n" + script)
                .toFile()
                .setExecutable(true);
        return this;
    }

    Jobeff jobeff() {
        return new Jobeff().variable("PATH", directory);
    }

    List<String> calls(String program) throws IOException {
        return Files.readAllLines(directory.resolve(program + ".calls"));
    }
}
