package jobeff.source.slurm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import jobeff.model.Amount;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Resources;
import jobeff.source.text.ByteWords;

/** A list such as {@code cpu=4,mem=1G,gres/gpu=2}, either an allocation or a step's use. It is reused from row to row. */
public final class Tres {
    private static final long LOWER_CASE = 0x20 * ByteWords.ONES;
    private static final int CPU = (int) ByteWords.of("cpu=");
    private static final int MEMORY = (int) ByteWords.of("mem=");
    private static final long NODE = ByteWords.of("node=") << 24;
    private static final long BILLING = ByteWords.of("billing=");
    private static final long ENERGY = ByteWords.of("energy=") << 8;
    private static final long DISK = ByteWords.of("fs/disk=");
    private static final long PAGES = ByteWords.of("pages=") << 16;
    private static final long VIRTUAL = ByteWords.of("vmem=") << 24;
    private static final long GPU = ByteWords.of("gres/gpu");

    private long cpu;
    private long memory;
    private long nodes;
    private long billing;
    private long disk;
    private boolean readsDisk;
    private long gpus;
    private long typedGpus;
    private long gpuPercent;
    private long gpuMemory;
    private boolean slice;
    private boolean shared;
    private boolean complete;

    public Tres() {
        clear();
    }

    public void clear() {
        cpu = disk = memory = nodes = billing = gpus = typedGpus = gpuPercent = gpuMemory = UNKNOWN;
        slice = false;
        shared = false;
        complete = false;
    }

    /** Returns false if an item that matters is unreadable. The last item of a list cut with {@code +} is left out. */
    public boolean parse(byte[] bytes, int from, int to, boolean usage) {
        clear();
        boolean cut = to > from && bytes[to - 1] == '+';
        boolean readable = true;
        int start = from;
        while (start < to) {
            int end = ByteWords.find(bytes, start, to, ',');
            if (cut && end == to) {
                break;
            }
            readable &= take(bytes, start, end, usage) != Values.BAD;
            start = end + 1;
        }
        // Items are sorted, so a list that got as far as memory has shown its GPUs.
        complete = to > from && readable && (!cut || known(memory));
        return readable;
    }

    private long take(byte[] bytes, int key, int end, boolean usage) {
        long start = ByteWords.of(bytes, key, end) | LOWER_CASE;
        if ((int) start == CPU) {
            // Slurm prints an unset 64-bit counter as millions of years.
            cpu = !usage
                    ? Values.count(bytes, key + 4, end)
                    : end - key > 21 ? UNKNOWN : Values.millis(bytes, key + 4, end);
            return cpu;
        } else if ((int) start == MEMORY) {
            memory = Values.size(bytes, key + 4, end, usage ? 1 : Amount.MIB);
            return memory;
        } else if (start << 24 == NODE) {
            nodes = Values.count(bytes, key + 5, end);
            return nodes;
        } else if (start == BILLING) {
            billing = Values.count(bytes, key + 8, end);
            return 0;
        }
        if (start == DISK && readsDisk) {
            disk = Values.size(bytes, key + 8, end, 1);
        }
        if (start << 8 == ENERGY || start == DISK || start << 16 == PAGES || start << 24 == VIRTUAL) {
            return 0;
        }
        return takeOther(bytes, key, end, start);
    }

    private long takeOther(byte[] bytes, int key, int end, long start) {
        int equals = ByteWords.find(bytes, key, end, '=');
        if (start == GPU && equals < end) {
            gpu(new String(bytes, key + 8, equals - key - 8, ISO_8859_1), Values.size(bytes, equals + 1, end, 1));
        }
        shared |= Values.startsWith(bytes, key, end, "gres/shard") || Values.startsWith(bytes, key, end, "gres/mps");
        return equals < end ? 0 : Values.BAD;
    }

    /** Takes {@code gres/gpu} followed by {@code suffix}. The typed and untyped items count the same GPUs. */
    void gpu(String suffix, long amount) {
        if (suffix.isEmpty()) {
            gpus = amount;
        } else if (suffix.startsWith(":")) {
            typedGpus = Amount.plus(typedGpus, amount);
            int profile = suffix.indexOf("g.");
            slice |= profile > 0 && Character.isDigit(suffix.charAt(profile - 1));
        } else if (suffix.equalsIgnoreCase("util")) {
            gpuPercent = amount;
        } else if (suffix.equalsIgnoreCase("mem")) {
            // A GPU that cannot report gives the largest 64-bit number.
            gpuMemory = Amount.or(amount, Amount.IMPOSSIBLE);
        }
    }

    /** Takes one item of sacct's JSON, where an allocation's memory is in MiB. */
    public void item(String type, String name, long count, boolean usage) {
        complete = true;
        switch (type) {
            case "cpu" -> cpu = count;
            case "mem" -> memory = usage ? count : Amount.times(count, Amount.MIB);
            case "node" -> nodes = count;
            case "billing" -> billing = count;
            case "fs" -> disk = name.equals("disk") ? count : disk;
            default -> {
                shared |= type.equals("gres") && (name.startsWith("shard") || name.startsWith("mps"));
                if (type.equals("gres") && name.startsWith("gpu")) {
                    gpu(name.substring(3), count);
                }
            }
        }
    }

    public Resources resources() {
        long allGpus = Amount.or(gpus, Amount.or(typedGpus, complete && !shared ? 0 : UNKNOWN));
        return new Resources(
                Amount.positive(nodes),
                Amount.positive(cpu),
                allGpus,
                Amount.positive(memory),
                Amount.or(billing, UNKNOWN));
    }

    public long cpuMillis() {
        return Amount.or(cpu, UNKNOWN);
    }

    public long memory() {
        return Amount.or(memory, UNKNOWN);
    }

    public long gpuPercent() {
        return Amount.or(gpuPercent, UNKNOWN);
    }

    public long gpuMemory() {
        return Amount.or(gpuMemory, UNKNOWN);
    }

    /** Of an allocation. Memory is listed before nodes, and not at all where it is not scheduled (CR_Core, CR_CPU). */
    public Notes notes() {
        return Notes.NONE
                .withIf(slice || shared, Note.GPU_SLICE)
                .withIf(complete && cpu > 0 && nodes > 0 && !known(memory), Note.MEMORY_NOT_SCHEDULED);
    }

    /** Text is quicker to read without it. */
    public Tres readingDisk(boolean wanted) {
        readsDisk = wanted;
        return this;
    }

    public long diskBytes() {
        return Amount.or(disk, UNKNOWN);
    }
}
