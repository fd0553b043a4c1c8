package jobeff.source.workflow;

import static java.util.Objects.requireNonNull;

import java.io.StringReader;
import java.util.List;
import jobeff.model.Failure;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A Snakemake profile, edited in place so that its comments, its other keys and its form of list or mapping stay. */
public record ProfileText(String text) {
    /** Sets {@code retries}, or the older name for it, unless it is high enough.  */
    public ProfileText withRetries(int least) {
        String key = entry(root(), "restart-times") != null ? "restart-times" : "retries";
        NodeTuple given = entry(root(), key);
        long now = given != null && given.getValueNode() instanceof ScalarNode scalar
                ? Notation.count(scalar.getValue())
                : 0;
        return now >= least ? this : inMapping(root(), List.of(key), Integer.toString(least));
    }

    /** Sets a value under a section, at a rule or at a rule and a resource. */
    public ProfileText with(String section, List<String> keys, String value) {
        String item = String.join(":", keys) + "=";
        NodeTuple given = entry(root(), section);
        if (given == null || isEmpty(given.getValueNode())) {
            ProfileText opened =
                    given == null ? inserted(text.length(), section + ":") : replaced(given.getValueNode(), "");
            return opened.after(requireNonNull(entry(opened.root(), section)).getKeyNode(), "  - " + item + value);
        } else if (!(plainBlock(given.getValueNode()) instanceof SequenceNode list)) {
            return inMapping(given.getValueNode(), keys, value.startsWith("[") ? '"' + value + '"' : value);
        } else {
            Node same = list.getValue().stream()
                    .filter(node -> node instanceof ScalarNode scalar
                            && scalar.getValue().startsWith(item))
                    .reduce((first, last) -> last)
                    .orElse(null);
            if (same != null) {
                return ((ScalarNode) same).getValue().equals(item + value) ? this : replaced(same, item + value);
            }
            return after(
                    list.getValue().get(list.getValue().size() - 1),
                    " ".repeat(list.getStartMark().getColumn()) + "- " + item + value);
        }
    }

    private ProfileText inMapping(@Nullable Node node, List<String> keys, String value) {
        if (node == null) {
            return inserted(text.length(), keys.get(0) + ": " + value);
        }
        if (!(plainBlock(node) instanceof MappingNode mapping)) {
            throw unclear(node);
        }
        NodeTuple given = entry(mapping, keys.get(0));
        if (given != null) {
            return keys.size() > 1
                    ? inMapping(given.getValueNode(), keys.subList(1, keys.size()), value)
                    : replaced(plainBlock(given.getValueNode()), value);
        }
        String indent = " ".repeat(mapping.getStartMark().getColumn());
        return after(
                lastLeaf(mapping),
                indent + keys.get(0) + ":" + (keys.size() > 1 ? lineEnd() + indent + "  " + keys.get(1) + ":" : "")
                        + " " + value);
    }

    private @Nullable Node root() {
        try {
            Node root = new Yaml().compose(new StringReader(text));
            if (root != null && !(root instanceof MappingNode)) {
                throw Failure.of("it is not a Snakemake profile");
            }
            return root;
        } catch (YAMLException broken) {
            throw Failure.of("it is not valid YAML: "
                    + String.valueOf(broken.getMessage()).lines().findFirst().orElse(""));
        }
    }

    private static @Nullable NodeTuple entry(@Nullable Node node, String key) {
        return !(node instanceof MappingNode mapping)
                ? null
                : mapping.getValue().stream()
                        .filter(one -> one.getKeyNode() instanceof ScalarNode scalar
                                && scalar.getValue().equals(key))
                        .reduce((first, last) -> last)
                        .orElse(null);
    }

    private static boolean isEmpty(Node node) {
        return node instanceof ScalarNode scalar
                ? scalar.getValue().isEmpty()
                : node instanceof CollectionNode<?> items && items.getValue().isEmpty();
    }

    /** An anchor may be shared with other rules, and brackets leave no line to add. */
    private static Node plainBlock(Node node) {
        if (node.getAnchor() != null
                || (node instanceof CollectionNode<?> items && items.getFlowStyle() == DumperOptions.FlowStyle.FLOW)) {
            throw unclear(node);
        }
        return node;
    }

    private static Failure unclear(Node node) {
        return Failure.of("line " + (node.getStartMark().getLine() + 1)
                + " has brackets, an anchor or a single value, where one entry to a line is needed");
    }

    private static Node lastLeaf(Node node) {
        if (!(node instanceof CollectionNode<?> items) || items.getFlowStyle() == DumperOptions.FlowStyle.FLOW) {
            return node;
        }
        Object last = items.getValue().get(items.getValue().size() - 1);
        // An alias has the place of its anchor, and not its own.
        return last instanceof NodeTuple entry
                ? entry.getValueNode().getStartMark().getIndex()
                                < entry.getKeyNode().getStartMark().getIndex()
                        ? entry.getKeyNode()
                        : lastLeaf(entry.getValueNode())
                : lastLeaf((Node) last);
    }

    private int offset(int codePoints) {
        return text.offsetByCodePoints(0, codePoints);
    }

    private ProfileText replaced(Node node, String value) {
        int from = offset(node.getStartMark().getIndex());
        int to = offset(node.getEndMark().getIndex());
        return new ProfileText(
                text.substring(0, from) + (from == to && !value.isEmpty() ? " " : "") + value + text.substring(to));
    }

    private ProfileText after(Node node, String line) {
        int end = text.indexOf('\n', offset(node.getEndMark().getIndex()) - 1);
        return inserted(end < 0 ? text.length() : end + 1, line);
    }

    private ProfileText inserted(int at, String line) {
        return new ProfileText(text.substring(0, at)
                + (at > 0 && text.charAt(at - 1) != '\n' ? lineEnd() : "")
                + line
                + lineEnd()
                + text.substring(at));
    }

    private String lineEnd() {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    /** Whether the section has any entry. */
    public boolean has(String section) {
        NodeTuple given = entry(root(), section);
        return given != null && !isEmpty(given.getValueNode());
    }

    /** The value that {@link #with} would replace. */
    public @Nullable String value(String section, List<String> keys) {
        NodeTuple given = entry(root(), section);
        if (given != null && given.getValueNode() instanceof SequenceNode list) {
            String item = String.join(":", keys) + "=";
            return list.getValue().stream()
                    .map(node -> node instanceof ScalarNode scalar ? scalar.getValue() : "")
                    .filter(line -> line.startsWith(item))
                    .map(line -> line.substring(item.length()))
                    .reduce((first, last) -> last)
                    .orElse(null);
        }
        for (String key : keys) {
            given = given == null ? null : entry(given.getValueNode(), key);
        }
        return given != null && given.getValueNode() instanceof ScalarNode scalar ? scalar.getValue() : null;
    }
}
