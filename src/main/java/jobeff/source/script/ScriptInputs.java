package jobeff.source.script;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a shell script takes from outside: its arguments, and the variables of the shell that submitted it. */
public final class ScriptInputs {
    /** Text in double quotes, which stays; or what the shell does not expand: an escape, single quotes or a comment. */
    private static final Pattern QUOTING = Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|\\\\.|'[^']*+'|(?<!\\S)#.*");

    private static final Pattern NUMBERED = Pattern.compile("\\$(?:\\{(\\d{1,3})|(\\d))");

    /** A function's $1 is not the script's, so a script with functions does not show its count either. */
    private static final Pattern ANY_NUMBER =
            Pattern.compile("\\$\\{?[@*#]|\\b(shift|getopts|function|source|set --)(?!\\w)|\\w ?\\(\\)");

    private static final Pattern READ = Pattern.compile("(?<!\\\\)\\$\\{?[#!]?([A-Za-z_]\\w*+)");
    private static final Pattern SET = Pattern.compile(
            "(?<![\\w$-])(\\w++)(?:\\[[^]\\n]{0,80}+])?\\+?=|\\b(?:for|select|read|mapfile|readarray|getopts|local|declare|printf -v)\\s([^;\\n<$=]*+)");
    /** The rest of a word, with any quotes and substitutions in it. */
    private static final Pattern VALUE = Pattern.compile(
            "(?:\"[^\"]{0,500}+\"|\\$\\((?:[^()]|\\([^()]{0,500}+\\)){0,500}+\\)|`[^`]{0,500}+`|[^\\s;&|\"]){0,500}+");

    /** In arithmetic, a name is a variable even with no $ before it. */
    private static final Pattern ARITHMETIC = Pattern.compile(
            "(?m)(?:\\$|(?:^|[;&|]|\\b(?:if|elif|while|until|for))[ \\t]{0,80}+)\\(\\((.{1,500}?)\\)\\)(?!\\))");

    /** A part of an expression that is no bare name, or else such a name and whether it is assigned to or counted up. */
    private static final Pattern TERM = Pattern.compile(
            "\\$\\((?!\\()[^)]*+|\\$\\{[^}]*+|`[^`]*+`|[$#\\d]\\w*+|([A-Za-z_]\\w*+)( *+(?:[-+]?=(?!=)|\\+\\+))?");

    /** So is a name that stands for the index of an array, unless the script has arrays with names for keys. */
    private static final Pattern INDEX = Pattern.compile("\\$\\{\\w++\\[([A-Za-z_]\\w*+)");

    private static final Pattern KEYED_ARRAY = Pattern.compile("\\b(?:declare|local|typeset) +-\\w*A");
    private static final Pattern USUAL = Pattern.compile(
            "(SLURM|SBATCH|SRUN|BASH|LC|XDG|CONDA|LMOD|OMPI|PMIX?)_.*|EBROOT.*|.*PATH|.*_VISIBLE_DEVICES|_|HOME|USER|LOGNAME|E?UID|PPID|BASHPID|SHELL|(OLD)?PWD|HOST(NAME)?|TMP(DIR)?|SCRATCH|LANG|TERM|IFS|RANDOM|SECONDS|LINENO|OPTARG|OPTIND|REPLY|PIPESTATUS|FUNCNAME|MODULESHOME|SLURMD_NODENAME");

    private final String expanded;

    /** A script in another language shows nothing. */
    public ScriptInputs(String script) {
        String firstLine = script.lines().findFirst().orElse("");
        boolean shell = !firstLine.startsWith("#!") || firstLine.matches(".*\\b(ba|da|k|z)?sh\\b.*");
        expanded = shell
                ? QUOTING.matcher(script)
                        .replaceAll(found -> found.group(1) == null ? " " : Matcher.quoteReplacement(found.group()))
                : "";
    }

    /** How many arguments it takes, or 0 where it does not show that. */
    public int arguments() {
        return ANY_NUMBER.matcher(expanded).find()
                ? 0
                : NUMBERED.matcher(expanded)
                        .results()
                        .mapToInt(found -> Integer.parseInt(either(found)))
                        .max()
                        .orElse(0);
    }

    /**
     * The variables that it reads and does not set, but for the scheduler's, those that any login has, and those that have a value in
     * {@code passed}, a list such as {@code ALL,SAMPLE=a}.
     */
    public List<String> variables(String passed) {
        Set<String> set = new HashSet<>();
        SET.matcher(expanded)
                .results()
                .filter(found -> !buildsOnOldValue(found))
                .forEach(found -> set.addAll(List.of(either(found).split("\\W+", -1))));
        Stream.of(passed.split(",", -1))
                .filter(item -> item.contains("="))
                .forEach(item -> set.add(item.substring(0, item.indexOf('='))));
        Set<String> read = new LinkedHashSet<>();
        READ.matcher(expanded).results().forEach(found -> read.add(found.group(1)));
        ARITHMETIC
                .matcher(expanded)
                .results()
                .flatMap(expression -> TERM.matcher(expression.group(1)).results())
                .filter(term -> term.group(1) != null)
                .forEach(term -> (term.group(2) == null ? read : set).add(term.group(1)));
        if (!KEYED_ARRAY.matcher(expanded).find()) {
            INDEX.matcher(expanded).results().forEach(found -> read.add(found.group(1)));
        }
        return read.stream()
                .filter(name -> !set.contains(name) && !USUAL.matcher(name).matches())
                .toList();
    }

    /** As in {@code IN=$(realpath "$IN")}. A counter, {@code n=$((n + 1))}, is often left to start from nothing. */
    private boolean buildsOnOldValue(MatchResult assignment) {
        String name = assignment.group(1);
        Matcher value = VALUE.matcher(expanded).region(assignment.end(), expanded.length());
        if (name == null || !value.lookingAt() || !value.group().contains(name)) {
            return false;
        }
        String use = value.group().startsWith("$((") ? "\\b" + name + "\\b(?! *\\+)" : "\\$\\{?" + name + "\\b";
        return Pattern.compile(use).matcher(value.group()).find();
    }

    private static String either(MatchResult found) {
        return found.group(found.group(1) == null ? 2 : 1);
    }
}
