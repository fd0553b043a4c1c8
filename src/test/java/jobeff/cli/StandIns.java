package jobeff.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A directory of scripts that stand in for a scheduler's commands, and log how they were called. */
record StandIns(Path directory) {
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
