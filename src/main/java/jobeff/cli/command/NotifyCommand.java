package jobeff.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Selection;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.usage.BudgetRow;
import jobeff.cli.option.AsOfOption;
import jobeff.cli.option.Option;
import jobeff.cli.option.Options;
import jobeff.cli.output.Destination;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.engine.BudgetUse;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.model.Mailing;
import jobeff.model.Warning;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.notify.BudgetMails;
import jobeff.notify.Delivery;
import jobeff.notify.FollowUp;
import jobeff.notify.Ledger;
import jobeff.notify.Mail;
import jobeff.notify.MailPlanner;
import jobeff.notify.MailSender;
import jobeff.notify.NotifyView;
import jobeff.notify.Outbox;
import jobeff.notify.Plan;
import jobeff.report.Human;
import jobeff.source.Diagnostics;
import jobeff.source.Progress;

public final class NotifyCommand extends ViewCommand {
    private final Option<String> show = text(USUAL, "--show", "USER", "Print this user's mail.");
    private final Option<Path> mailDirectory =
            value(USUAL, "--mail-dir", "DIR", Path.class, "Write each mail as USER.eml.");
    private final Option<Boolean> send = flag(USUAL, "--send", "Send the mails, and enter them in the ledger.");
    private final Option<String> to = text(USUAL, "--to", "ADDRESS", "With --send: deliver to this one alone.");
    private final Option<Boolean> followUp = flag(USUAL, "--follow-up", "Show what changed for those who were told.");

    private final Option<Boolean> budgets = flag(RARE, "--budgets", "Warn the owners of budgets instead.");
    private final AsOfOption asOf = new AsOfOption();

    public NotifyCommand() {
        super(
                "notify",
                "Write to the users who waste most. Without --send, a preview.",
                "jobeff notify --period last-week",
                "jobeff notify --demo --show bob",
                "jobeff notify --period last-week --send");
    }

    @Override
    List<Options> ownOptions() {
        return List.of(this, asOf);
    }

    @Override
    Instant now(Environment environment) {
        return asOf.or(super.now(environment).atZone(source.zone(environment)));
    }

    @Override
    Catalogue<?> catalogue() {
        return followUp.given() ? NotifyView.FOLLOW_UP : NotifyView.PREVIEW;
    }

    @Override
    int show(Environment environment) {
        if (Stream.of(show, mailDirectory, send, followUp).filter(Option::given).count() > 1
                || (to.given() && !send.given())) {
            throw Failure.usage("give one of --show, --mail-dir, --send and --follow-up; --to goes with --send");
        }
        if (send.given() && source.demo.given()) {
            throw Failure.usage("--demo is made up, so its mails are never sent; read them with --show or --mail-dir");
        }
        selection.allUsers.set(true);
        Instant now = now(environment);
        Mailing set = source.settings(environment, new Diagnostics()).mailing();
        if (send.given() && (set == null || set.from() == null || (!to.given() && set.ledger() == null))) {
            throw Failure.of("--send needs notify.from and, unless --to is given, notify.ledger in the settings");
        }
        Mailing mailing = set != null ? set : source.demo.given() ? Mailing.EXAMPLE : Mailing.UNSET;
        try (Ledger ledger = ledger(mailing, now)) {
            if (budgets.given()) {
                return budgets(mailing, ledger, environment);
            }
            if (followUp.given()) {
                return followUp(mailing, ledger, environment);
            }
            Engine engine = engine(environment, Set.of(), Set.of(), asked -> asOf.upTo(now, asked));
            return plan(new MailPlanner(engine, mailing, ledger), environment);
        }
    }

    /** The ledger with the mails that count for this run, and open for writing if the run records its own. */
    private Ledger ledger(Mailing mailing, Instant now) {
        Ledger ledger =
                records(mailing) ? Ledger.open(requireNonNull(mailing.ledger())) : Ledger.read(mailing.ledger());
        try {
            if (ledger.hasRealMails() || !(asOf.given() || followUp.given())) {
                ledger.forgetRehearsals();
            }
            if (asOf.given() && ledger.writable()) {
                ledger.requireRehearsal(now);
            } else if (asOf.given()) {
                ledger.forgetAfter(now);
            }
            return ledger;
        } catch (Failure refused) {
            ledger.close();
            throw refused;
        }
    }

    /** With --to, only a rehearsal is recorded, and never beside real mails. */
    private boolean records(Mailing mailing) {
        if (!send.given() || mailing.ledger() == null) {
            return false;
        }
        return !to.given() || (asOf.given() && !Ledger.read(mailing.ledger()).hasRealMails());
    }

    private Outbox outbox(Mailing mailing, Ledger ledger, Environment environment) {
        return new Outbox(
                sender(mailing, environment),
                ledger.writable() ? ledger : null,
                to.given() ? MailSender.address(to.or("")).toString() : null,
                environment.clock().instant().truncatedTo(ChronoUnit.SECONDS),
                asOf.given() ? now(environment) : null);
    }

    private int followUp(Mailing mailing, Ledger ledger, Environment environment) {
        if (mailing.ledger() == null && !source.demo.given()) {
            throw Failure.of("--follow-up needs notify.ledger in the settings");
        }
        if (ledger.hasRehearsals() && !asOf.given()) {
            environment.say("the ledger is a rehearsal's: its mails reached no user, so no change is due to them");
        }
        Instant start = FollowUp.start(ledger);
        Instant now = now(environment);
        boolean sinceFirstMail = !window.given() && start != null && source.live();
        UnaryOperator<Selection> period = asked -> asOf.upTo(
                now,
                sinceFirstMail
                        ? asked.withWindow(new Window(start, asked.window().until()))
                        : asked);
        Predicate<String> selected = user -> selection.users.isEmpty() || selection.users.contains(user);
        Engine engine = engine(environment, Set.of(), Set.of(), period);
        Answer<FollowUp> answer = engine.answer(FollowUp.analysis(ledger, mailing, selected, now, engine::covers));
        return write(answer, NotifyView.followUp(answer, engine.endOfInput(), output.choices()), environment);
    }

    private int plan(MailPlanner planner, Environment environment) {
        Answer<Plan> answer = planner.plan(!asOf.given());
        if (send.given()) {
            return send(planner, answer, environment);
        }
        if (show.given()) {
            List<Notice> notices = requireNonNullElse(
                    answer.result().mails().get(show.get()),
                    answer.result().rows().stream()
                            .map(Plan.Planned::notice)
                            .filter(notice -> notice.user().equals(show.get()))
                            .toList());
            if (notices.isEmpty()) {
                throw Failure.of("no rule found anything to tell '" + show.get() + "'");
            }
            Mail mail = planner.mails(answer, Map.of(show.or(""), notices))
                    .values()
                    .iterator()
                    .next();
            destination(output.file.get(), environment)
                    .writeText(out -> out.write("Subject: " + mail.subject() + "\n\n" + mail.text()));
            return finish(answer, environment, false);
        }
        Path directory = mailDirectory.get();
        if (directory != null) {
            MailSender sender = sender(planner.mailing(), environment);
            createPrivately(directory);
            planner.mails(answer, answer.result().mails())
                    .forEach((user, mail) -> writePrivately(
                            directory.resolve(java.net.URLEncoder.encode(user, UTF_8) + ".eml"),
                            sender.bytes(mail, requireNonNull(planner.mailing().addressOf(user)))));
        }
        return write(answer, NotifyView.preview(answer, answer.result(), output.choices()), environment);
    }

    private static void createPrivately(Path directory) {
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(
                        directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
        } catch (IOException cause) {
            throw Failure.of("cannot write to " + directory, cause);
        }
    }

    /** An earlier file of this name is another mail, whose mode does not carry over. */
    private static void writePrivately(Path file, byte[] mail) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException cause) {
            throw Failure.of("cannot write " + file, cause);
        }
        Destination.replacingPrivately(file).write(out -> out.write(mail));
    }

    private int send(MailPlanner planner, Answer<Plan> answer, Environment environment) {
        if (answer.selection().narrowsBeyondTexts()) {
            throw Failure.usage(
                    "--send judges all of a user's runs; select only by user, account, partition, QOS or cluster");
        }
        refuseIfIncomplete(answer);
        Delivery delivery = new Delivery(
                answer.result(),
                planner.mails(answer, answer.result().mails()),
                outbox(planner.mailing(), planner.ledger(), environment));
        List<String> problems = delivery.send(planner.mailing(), planner.context(answer));
        problems.forEach(environment::say);
        if (problems.isEmpty() && environment.terminal().output()) {
            String mails = Human.count(delivery.mailsByUser().size(), "mail");
            environment.print(
                    asOf.given() && !to.given()
                            ? "Rehearsed " + mails + ", and sent none.\n"
                            : "Sent " + mails + ".\n");
        }
        return problems.isEmpty() ? 0 : 1;
    }

    private MailSender sender(Mailing mailing, Environment environment) {
        return new MailSender(
                mailing,
                requireNonNullElse(mailing.from(), "support@example.org"),
                source.runner(general, environment, Progress.NONE));
    }

    private int budgets(Mailing mailing, Ledger ledger, Environment environment) {
        if (show.given() || mailDirectory.given() || followUp.given() || window.given()) {
            throw Failure.usage("--budgets shows its mails, or sends them with --send");
        }
        source.requireNothingPassedOn(BudgetUse.NOT_NARROWED);
        Answer<List<BudgetRow>> answer =
                BudgetUse.answer(engine(environment), now(environment), super.now(environment));
        BudgetMails mails = new BudgetMails(answer.result(), mailing, ledger, answer.zone());
        if (!send.given()) {
            environment.print(mails.preview());
            return finish(answer, environment, false);
        }
        // Each budget knows whether it lacks runs, and one that is spent is so whatever is missing.
        refuseIfIncomplete(answer.withWarnings(answer.warnings().stream()
                .filter(warning -> warning.code().loss() == WarningCode.Loss.DOUBT)
                .toList()));
        List<String> problems = mails.send(outbox(mailing, ledger, environment));
        problems.forEach(environment::say);
        return problems.isEmpty() ? 0 : 1;
    }

    private static void refuseIfIncomplete(Answer<?> answer) {
        Warning obstacle = Plan.obstacle(answer);
        if (obstacle != null) {
            throw Failure.of("nothing was sent, since the answer may be incomplete: " + obstacle.message());
        }
    }
}
