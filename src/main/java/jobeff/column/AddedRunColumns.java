package jobeff.column;

import java.util.List;
import java.util.Set;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Run;

/** What releases after the first have added to a run. They stand last, since scripts count CSV columns. */
final class AddedRunColumns {
    private AddedRunColumns() {}

    static List<Column<Run>> all() {
        return List.of(
                Column.<Run>of(
                                "measured_energy_joules",
                                "Node joules",
                                Kind.COUNT,
                                "Measured energy of its whole nodes, shared or not",
                                Run::measuredJoules,
                                "ConsumedEnergy",
                                "ConsumedEnergyRaw")
                        .needing(Set.of(Field.ENERGY_JOULES)),
                Column.<Run>of(
                                "read_bytes",
                                "Read",
                                Kind.BYTES,
                                "Bytes that its processes read",
                                run -> run.ofSteps(Field.READ_BYTES))
                        .needing(Set.of(Field.READ_BYTES)),
                Column.<Run>of(
                                "written_bytes",
                                "Written",
                                Kind.BYTES,
                                "Bytes that they wrote",
                                run -> run.ofSteps(Field.WRITTEN_BYTES))
                        .needing(Set.of(Field.WRITTEN_BYTES)),
                RunColumns.label(
                        Field.WAIT_REASON,
                        "Waits for",
                        "Why it waits, in the scheduler's word; live, in job and with --state"),
                Column.<Run>of(
                        "expected_start",
                        "May start",
                        Kind.TIME,
                        "When the scheduler expects to start it",
                        run -> Amount.orNull(run.amount(Field.EXPECTED_START))),
                Column.of(
                        "cost",
                        "Cost",
                        Kind.NUMBER,
                        "What it held, at the prices and in the currency of the settings",
                        (Run run) -> run.prices().cost(run.held())),
                Column.of(
                        "wasted_cost",
                        "Wasted cost",
                        Kind.NUMBER,
                        "The part of that which went unused",
                        (Run run) -> run.prices().wasted(run)),
                Column.of(
                        "gpu_mem_efficiency",
                        "GPU mem eff",
                        Kind.RATIO,
                        "The GPU memory peak over what the GPUs have",
                        Run::gpuMemoryEfficiency));
    }
}
