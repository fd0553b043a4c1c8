package jobeff.config;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.JobState;
import jobeff.model.PartitionLimits;
import jobeff.model.Prices;
import jobeff.model.SchedulerSettings;
import jobeff.model.Settings;
import jobeff.model.Site;
import jobeff.model.Threshold;

/** Gives the keys their meaning. A cluster's section is read on top of the general one. */
final class SiteReader {
    private static final List<String> KEYS = List.of(
            "institution",
            "cluster_name",
            "granularity_memory_request",
            "partitions",
            "PUE",
            "CI",
            "energy_cost",
            "texts_intro",
            "default_unit_RSS",
            "thresholds",
            "waste_weights",
            "success_states",
            "capacity",
            "prices",
            "notify");

    private static final List<String> PRICES = List.of("core_hour", "gpu_hour", "gib_hour", "billing_hour");

    private SiteReader() {}

    static Settings settings(Section root) {
        Site general = site(
                root.allowing(
                        Stream.concat(KEYS.stream(), Stream.of("clusters", "history", "gridengine", "pbs", "budgets"))
                                .toList()),
                Site.DEFAULT);
        Section clusters = root.section("clusters");
        return new Settings(
                general,
                clusters.keys().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                name -> name,
                                name -> site(clusters.section(name).allowing(KEYS), general))),
                root.path("history"),
                root.isSection("notify") ? MailingReader.mailing(root.section("notify")) : null,
                schedulers(root),
                AllotmentReader.capacities(root),
                AllotmentReader.budgets(root.section("budgets")));
    }

    private static SchedulerSettings schedulers(Section root) {
        Section grid =
                root.section("gridengine").allowing(List.of("memory_resources", "gpu_resources", "per_job_resources"));
        SchedulerSettings usual = SchedulerSettings.USUAL;
        return new SchedulerSettings(
                requireNonNullElse(grid.words("memory_resources"), usual.memoryResources()),
                requireNonNullElse(grid.words("gpu_resources"), usual.gpuResources()),
                requireNonNullElse(grid.words("per_job_resources"), usual.perJobResources()),
                root.section("pbs").allowing(List.of("accounting")).path("accounting"));
    }

    private static Site site(Section section, Site base) {
        Double granularity = section.number("granularity_memory_request", 0.001, null);
        int unit = section.choice("default_unit_RSS", "B", "K", "M", "G");
        Section cost = section.section("energy_cost").allowing(List.of("cost", "currency"));
        Section weights = section.section("waste_weights").allowing(List.of("cpu", "memory", "mem", "gpu"));
        Site.Power power = base.power();
        return new Site(
                section.text("institution", base.institution()),
                section.text("cluster_name", base.clusterName()),
                granularity == null ? base.granularityBytes() : Math.round(granularity * 1024) * Amount.MIB,
                unit < 0 ? base.bareMemoryUnit() : 1L << (10 * unit),
                partitions(section.section("partitions"), base.partitions()),
                new Site.Power(
                        section.required("PUE", 1, power.overhead()),
                        section.number("CI", 0, power.gramsPerKwh()),
                        cost.number("cost", 0, power.costPerKwh()),
                        cost.text("currency", power.currency())),
                thresholds(section.section("thresholds"), base),
                new Site.Weights(
                        weights.required("cpu", 0, base.weights().cpu()),
                        weights.required(
                                "memory",
                                0,
                                weights.required("mem", 0, base.weights().memory())),
                        weights.required("gpu", 0, base.weights().gpu())),
                successStates(section, base),
                prices(section, base.prices()),
                MailingReader.rules(section, base.rules()));
    }

    private static Prices prices(Section parent, Prices base) {
        Section section = parent.section("prices")
                .allowing(Stream.concat(PRICES.stream(), Stream.of("currency")).toList());
        return new Prices(
                        section.text("currency", null),
                        section.number("core_hour", 0, null),
                        section.number("gpu_hour", 0, null),
                        section.number("gib_hour", 0, null),
                        section.number("billing_hour", 0, null))
                .or(base);
    }

    private static Map<String, Site.Partition> partitions(Section section, Map<String, Site.Partition> base) {
        Map<String, Site.Partition> partitions = new HashMap<>(base);
        for (String name : section.keys()) {
            Section one = section.section(name)
                    .allowing(List.of(
                            "type",
                            "model",
                            "TDP",
                            "model_CPU",
                            "TDP_CPU",
                            "whole_node",
                            "gpu_use_recorded",
                            "max_hours",
                            "max_memory_gib",
                            "capacity",
                            "prices",
                            "notify"));
            Site.Partition old = base.getOrDefault(
                    name,
                    new Site.Partition(
                            null, null, null, false, true, PartitionLimits.NOT_KNOWN, Prices.NONE, Map.of()));
            int type = one.choice("type", "CPU", "GPU");
            Boolean gpu = type < 0 ? old.gpu() : Boolean.valueOf(type == 1);
            boolean onGpus = Objects.equals(gpu, true);

            // On a GPU partition TDP is a GPU's, and TDP_CPU a core's.
            partitions.put(
                    name,
                    new Site.Partition(
                            gpu,
                            one.number(onGpus ? "TDP_CPU" : "TDP", 0, old.wattsPerCore()),
                            onGpus ? one.number("TDP", 0, old.wattsPerGpu()) : null,
                            one.flag("whole_node", old.wholeNode()),
                            one.flag("gpu_use_recorded", old.gpuUseRecorded()),
                            new PartitionLimits(
                                            scaled(one, "max_hours", 3600), scaled(one, "max_memory_gib", Amount.GIB))
                                    .or(old.limits()),
                            prices(one, old.prices()),
                            MailingReader.rules(one, old.rules())));
        }
        return Map.copyOf(partitions);
    }

    private static long scaled(Section section, String key, long unit) {
        Double value = section.number(key, 0.001, null);
        return value == null ? UNKNOWN : Math.round(value * unit);
    }

    private static Map<Threshold, Double> thresholds(Section section, Site base) {
        section.allowing(Stream.of(Threshold.values()).map(Threshold::key).toList());
        Map<Threshold, Double> thresholds = new EnumMap<>(Threshold.class);
        for (Threshold threshold : Threshold.values()) {
            thresholds.put(threshold, section.required(threshold.key(), 0, base.threshold(threshold)));
        }
        // Settings that change nothing equal the defaults, and so leave a history's cache in use.
        thresholds.entrySet().removeIf(entry -> entry.getValue() == Site.DEFAULT.threshold(entry.getKey()));
        return Collections.unmodifiableMap(thresholds);
    }

    private static Set<JobState> successStates(Section section, Site base) {
        List<String> names = section.words("success_states");
        if (names == null) {
            return base.successStates();
        }
        return names.stream()
                .map(name -> Optional.ofNullable(JobState.named(name))
                        .orElseThrow(() -> section.wrong(
                                "success_states", "a list of states such as [TIMEOUT]; '" + name + "' is none")))
                .collect(Collectors.toUnmodifiableSet());
    }
}
