package jobeff.cli.compat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.analysis.Answer;
import jobeff.analysis.detail.JobDetails;
import jobeff.cli.command.CardLookups;
import jobeff.cli.command.Subcommand;
import jobeff.cli.option.Options;
import jobeff.cli.process.Environment;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.report.Content;
import jobeff.report.Report;
import jobeff.report.Style;
import jobeff.report.text.TableReporter;
import jobeff.source.CommandRunner;
import jobeff.source.Progress;
import jobeff.view.PlainCommand;
import jobeff.view.RowChoices;
import jobeff.view.job.JobView;
import jobeff.view.report.ReportView;

/** Slurm's MailProg. A failure here gives a status other than 0, on which the launcher sends Slurm's plain mail. */
public final class SmailCommand extends Subcommand {
    private static final int TRIES = 8;
    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final Pattern SUBJECT =
            Pattern.compile("(?i)slurm (?:array (?:task|summary) )?job_id=(\\d+(?:[_+]\\d+)?)");

    private final List<String> recipients = arguments("ADDRESS", "Whom to mail.");
    private final List<String> subjects =
            verbatim(USUAL, "-s", "SUBJECT", "-s needs the mail's subject", "Slurm's subject, which names the job.");

    public SmailCommand() {
        super(
                "smail",
                "As Slurm's MailProg: mail the card of a job that ended.",
                "jobeff smail -s SUBJECT alice   (as Slurm calls it)");
    }

    @Override
    protected List<Options> groups() {
        return List.of(this, source, general);
    }

    @Override
    public int run(Environment environment) {
        if (subjects.size() != 1
                || recipients.isEmpty()
                || recipients.stream().anyMatch(address -> address.startsWith("-"))) {
            throw Failure.usage("Slurm calls this as: smail -s SUBJECT ADDRESS");
        }
        String subject = subjects.get(0);
        Matcher named = SUBJECT.matcher(subject);
        String id = named.lookingAt() ? named.group(1) : environment.variable("SLURM_JOB_ID");
        String event = requireNonNullElse(environment.variable("SLURM_JOB_MAIL_TYPE"), subject);
        String body = "";
        try {
            body = id != null && event.matches("(?s)(.* )?(Ended|Failed)(,.*)?") ? card(id, environment) : "";
        } catch (Failure failure) {
            environment.say("sending the plain mail: " + failure.text());
        }
        String cluster = environment.variable("SLURM_CLUSTER_NAME");
        return mail(cluster == null ? subject : cluster + " " + subject, body, environment);
    }

    /** The job's end reaches the database a little after its mail is due. */
    private String card(String id, Environment environment) {
        selection.jobs.add(id);
        source.timeout.set(source.timeout.or("15s"));
        RowChoices choices = RowChoices.USUAL;
        for (int tries = 1; tries <= TRIES; tries++) {
            Engine engine = engine(environment);
            Answer<JobDetails> answer = engine.answer(JobDetails.analysis(
                    engine.request().selection().jobs(), ReportView.listing(choices, true), engine::limits, false));
            boolean ended = answer.errors().isEmpty() && answer.totals().unfinished() == 0;
            if (ended
                    && (tries == TRIES
                            || answer.result().rows().stream()
                                    .allMatch(run -> run.steps().stream()
                                            .allMatch(step -> step.state().finished())))) {
                return text(
                        answer,
                        JobView.of(
                                answer, choices, false, new CardLookups(engine, answer).extras(), PlainCommand.BARE));
            } else if (!source.live()) {
                break;
            }
            environment.pause(PAUSE);
        }
        throw Failure.of("accounting does not show that job " + id + " has ended");
    }

    private static String text(Answer<?> answer, Content content) {
        Report card = new Report(
                "job", "", null, answer.window(), answer.now(), answer.zone(), answer.site(), content, List.of());
        // Some mail programs take a line that starts with a tilde for a command.
        return new TableReporter().text(card, Style.FILE).replaceAll("(?m)^~", " ~");
    }

    private int mail(String subject, String body, Environment environment) {
        List<String> command = new ArrayList<>(List.of("mail", "-s", subject));
        command.addAll(recipients);
        CommandRunner.Exit ending = new CommandRunner(
                        environment.variables(), Duration.ofMinutes(1), line -> {}, Progress.NONE)
                .feed(command, body.getBytes(UTF_8));
        if (ending.status() != 0) {
            throw Failure.of("mail failed: " + ending.complaint());
        }
        return 0;
    }
}
