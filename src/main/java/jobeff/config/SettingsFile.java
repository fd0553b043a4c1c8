package jobeff.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import jobeff.model.Failure;
import jobeff.model.Settings;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads a settings file, within limits. */
public final class SettingsFile {
    private static final int CHARACTERS = 1 << 20;
    private static final int ALIASES = 200;
    private static final int DEPTH = 20;

    private SettingsFile() {}

    /** {@code unknownKeys} hears of all the keys that mean nothing, at once. */
    public static Settings read(Path file, Consumer<String> unknownKeys) {
        try (InputStream stream = Files.newInputStream(file)) {
            return read(file.toString(), stream, unknownKeys);
        } catch (IOException cause) {
            throw Failure.of("cannot read the settings " + file, cause);
        }
    }

    /** The example that ships with jobeff, which describes the demo's cluster. */
    public static Settings example() {
        try (InputStream stream = requireNonNull(SettingsFile.class.getResourceAsStream("cluster_info.example.yaml"))) {
            return read("cluster_info.example.yaml", stream, keys -> {});
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    private static Settings read(String name, InputStream stream, Consumer<String> unknownKeys) throws IOException {
        byte[] bytes = stream.readNBytes(CHARACTERS + 1);
        if (bytes.length > CHARACTERS) {
            throw Failure.of(name + " is larger than the limit of 1 MiB for settings");
        }
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(ALIASES);
        options.setNestingDepthLimit(DEPTH);
        options.setAllowDuplicateKeys(false);
        DumperOptions unused = new DumperOptions();
        Object document;
        try {
            document = new Yaml(new TextKeys(options), new Representer(unused), unused, options, new TextOnly())
                    .load(new String(bytes, UTF_8));
        } catch (MarkedYAMLException broken) {
            throw Failure.of(name
                    + (broken.getProblemMark() == null
                            ? ""
                            : ":" + (broken.getProblemMark().getLine() + 1)) + ": not valid YAML: "
                    + broken.getProblem());
        } catch (YAMLException | IllegalArgumentException broken) {
            throw Failure.of(name + ": not valid YAML, or past a limit: " + broken.getMessage());
        }
        Set<String> unknown = new LinkedHashSet<>();
        Settings settings = SiteReader.settings(Section.root(name, document, unknown));
        if (!unknown.isEmpty()) {
            unknownKeys.accept(name + ": ignoring unknown " + (unknown.size() > 1 ? "keys " : "key ")
                    + unknown.stream().limit(20).collect(Collectors.joining(", ")));
        }
        return settings;
    }

    /** Leaves every scalar as text, so that a partition named {@code no} or {@code 010} keeps its name. */
    private static final class TextOnly extends Resolver {
        @Override
        protected void addImplicitResolvers() {
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
        }
    }

    /** Hashing a key that is a collection of aliases can take exponential time, and no setting has one. */
    private static final class TextKeys extends SafeConstructor {
        TextKeys(LoaderOptions options) {
            super(options);
        }

        @Override
        protected void flattenMapping(org.yaml.snakeyaml.nodes.MappingNode node, boolean forceStringKeys) {
            if (!node.getValue().stream()
                    .allMatch(pair -> pair.getKeyNode() instanceof org.yaml.snakeyaml.nodes.ScalarNode)) {
                throw new YAMLException("a key must be a plain word");
            }
            super.flattenMapping(node, forceStringKeys);
        }
    }
}
