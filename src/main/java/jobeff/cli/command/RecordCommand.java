package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.List;
import jobeff.cli.option.Options;
import jobeff.cli.process.Environment;
import jobeff.model.Failure;

/** Describes the recorder for the help, the man pages and the completions. The launcher runs it, from libexec/record, with no Java. */
public final class RecordCommand extends Subcommand {
    public RecordCommand() {
        super(
                "record",
                "Measure a job from inside: CPU, memory without cache, and GPUs.",
                "jobeff record                              in a job script",
                "jobeff record -- ./solver                  one command; also under srun",
                "jobeff record --output make.rec -- make    with no scheduler");
        arguments("COMMAND", "Run and measure this. Default: the calling script.");
        text(USUAL, "--output", "FILE", "Write the record here. Default: a private directory.");
        text(USUAL, "--retry-mem", "SIZE", "For the line that advise --retries writes: old memory.");
        text(USUAL, "--retry-time", "TIME", "For the same line: the old time limit.");
    }

    @Override
    protected List<Options> groups() {
        return List.of(this, general.only("--help"));
    }

    @Override
    public int run(Environment environment) {
        throw Failure.usage("record must be the first word after the launcher, bin/jobeff");
    }
}
