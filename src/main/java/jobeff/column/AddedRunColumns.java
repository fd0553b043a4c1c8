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
                Column.count(
                                "measured_energy_joules",
                                "Node joules",
                                "Measured energy of its whole nodes, shared or not",
                                "ConsumedEnergy",
                                "ConsumedEnergyRaw")
                        .of(Run::measuredJoules)
                        .needing(Set.of(Field.ENERGY_JOULES)),
                Column.bytes("read_bytes", "Read", "Bytes that its processes read")
                        .of((Run run) -> run.ofSteps(Field.READ_BYTES))
                        .needing(Set.of(Field.READ_BYTES)),
                Column.bytes("written_bytes", "Written", "Bytes that they wrote")
                        .of((Run run) -> run.ofSteps(Field.WRITTEN_BYTES))
                        .needing(Set.of(Field.WRITTEN_BYTES)),
                RunColumns.label(
                        Field.WAIT_REASON,
                        "Waits for",
                        "Why it waits, in the scheduler's word; live, in job and with --state"),
                Column.time("expected_start", "May start", "When the scheduler expects to start it")
                        .of(run -> Amount.orNull(run.amount(Field.EXPECTED_START))),
                Column.number("cost", "Cost", "What it held, at the prices and in the currency of the settings")
                        .of(run -> run.prices().cost(run.held())),
                Column.number("wasted_cost", "Wasted cost", "The part of that which went unused")
                        .of(run -> run.prices().wasted(run)),
                Column.ratio("gpu_mem_efficiency", "GPU mem eff", "The GPU memory peak over what the GPUs have")
                        .of(Run::gpuMemoryEfficiency));
    }
}
