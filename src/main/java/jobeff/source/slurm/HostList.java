package jobeff.source.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's lists of hosts, such as {@code r[1-4]n[01-32],login}. */
public final class HostList {
    public static final int MOST_HOSTS = 100_000;

    private static final int LONGEST_NAME = 255;
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private HostList() {}

    /** Empty where the list is cut short, malformed, or past the limit. */
    public static List<String> expand(String list) {
        if (list.endsWith("+") || list.contains("...")) {
            return List.of();
        }
        List<String> hosts = new ArrayList<>();
        List<String> names = List.of("");
        for (int at = 0, end; at <= list.length() && !names.isEmpty(); at = end) {
            char next = at < list.length() ? list.charAt(at) : ',';
            end = next == '[' ? list.indexOf(']', at) + 1 : at + 1;
            if (next == ',') {
                names.stream().filter(name -> !name.isEmpty()).forEach(hosts::add);
                names = List.of("");
            } else if (next == '[') {
                names = end == 0
                        ? List.of()
                        : joined(names, numbers(list.substring(at + 1, end - 1)), MOST_HOSTS - hosts.size());
            } else {
                while (end < list.length() && list.charAt(end) != ',' && list.charAt(end) != '[') {
                    end++;
                }
                names = joined(names, List.of(list.substring(at, end)), MOST_HOSTS - hosts.size());
            }
        }
        return names.isEmpty() ? List.of() : hosts;
    }

    private static List<String> joined(List<String> starts, List<String> ends, int room) {
        List<String> names = new ArrayList<>();
        if (!ends.isEmpty()
                && (long) starts.size() * ends.size() <= room
                && starts.get(0).length() + ends.get(0).length() <= LONGEST_NAME) {
            starts.forEach(start -> ends.forEach(end -> names.add(start + end)));
        }
        return names;
    }

    /** A range keeps the width of its first number. */
    private static List<String> numbers(String ranges) {
        List<String> numbers = new ArrayList<>();
        for (String part : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(part);
            if (!range.matches()) {
                return List.of();
            }
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (last < first || numbers.size() + last - first >= MOST_HOSTS) {
                return List.of();
            }
            for (int number = first; number <= last; number++) {
                String digits = Integer.toString(number);
                numbers.add("0".repeat(Math.max(0, range.group(1).length() - digits.length())) + digits);
            }
        }
        return numbers;
    }
}
