package jobeff.source;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.BooleanSupplier;
import jobeff.model.Failure;
import jobeff.model.WarningCode;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes the layers of compression and archiving off one saved file, as streams and within limits. Nothing is written to
 * disk. A checksum comes after its data, so what was read from data that fails one is taken back.
 */
final class Unpacker {
    /** Enough for a zip of a tar.gz of gzipped days. */
    private static final int MOST_LAYERS = 4;
    /** Accounting shrinks about 10 to 50 times. */
    private static final int MOST_EXPANSION = 1000;

    private static final long FREE_BYTES = 64 << 20;

    private final Receiver receiver;
    private final long[] bytesOfLayer = new long[MOST_LAYERS + 1];

    /** Takes each plain file, and each fault. */
    interface Receiver {
        /** Throws a {@link Failure} for a file that cannot be used. {@code member} tells one of an archive. */
        void read(String name, InputStream bytes, BooleanSupplier brokeOff, boolean member) throws IOException;

        void fault(WarningCode code, String text);

        /** Returns an action that takes back the files and faults that come after this call. */
        Runnable mark();
    }

    /** The data was all there, and is not what was saved. */
    static final class WrongChecksum extends IOException {
        private static final long serialVersionUID = 1;
    }

    /** Ends the whole file. It is no {@link IOException}, which would pass for damage. */
    private static final class PastLimit extends RuntimeException {
        private static final long serialVersionUID = 1;

        PastLimit(String message) {
            super(message);
        }
    }

    private Unpacker(Receiver receiver) {
        this.receiver = receiver;
    }

    static void read(String name, InputStream raw, Receiver receiver) throws IOException {
        Unpacker unpacker = new Unpacker(receiver);
        Runnable takeBack = receiver.mark();
        try {
            unpacker.open(name, unpacker.new Layer(raw, 0), false);
        } catch (PastLimit limit) {
            takeBack.run();
            throw Failure.of(name + " is refused: " + limit.getMessage());
        } catch (UncheckedIOException unreadable) {
            takeBack.run();
            throw unreadable.getCause();
        }
    }

    /** Returns false if a file that is no archive's member cannot be used, so that the rest of it is of no interest. */
    private boolean open(String file, Layer layer, boolean member) throws IOException {
        BufferedInputStream bytes = new BufferedInputStream(layer);
        Packing packing = Packing.of(Input.peek(bytes, Packing.HEAD_BYTES));
        if (packing == null) {
            return plain(file, bytes, layer, member);
        } else if (layer.depth == MOST_LAYERS) {
            throw new PastLimit("it has more than " + MOST_LAYERS + " layers of archives and compression");
        } else if (packing == Packing.TAR || packing == Packing.ZIP) {
            archive(file, packing, new PackedBytes(bytes), layer.depth + 1);
            return true;
        }
        return compressed(file, packing, new PackedBytes(bytes), layer.depth + 1, member);
    }

    private boolean plain(String file, InputStream bytes, Layer layer, boolean member) {
        Runnable takeBack = receiver.mark();
        try {
            receiver.read(file, bytes, () -> layer.fault != null, member);
            return true;
        } catch (Failure unusable) {
            takeBack.run();
            receiver.fault(WarningCode.UNREAD_FILE, unusable.text());
        } catch (IOException cause) {
            takeBack.run();
            receiver.fault(
                    WarningCode.UNREAD_FILE,
                    Failure.of("cannot read " + file, cause).text());
        }
        return member;
    }

    private boolean compressed(String file, Packing packing, PackedBytes packed, int depth, boolean member)
            throws IOException {
        Runnable takeBack = receiver.mark();
        CompressedStreams streams = new CompressedStreams(packing, packed);
        Layer layer = new Layer(streams, depth);
        boolean usable = open(file, layer, member);
        // A file of no use is read on a little, because damage may be the true reason.
        IOUtils.skip(layer, usable ? Long.MAX_VALUE : 2 * FREE_BYTES);
        if (layer.fault == null) {
            return usable;
        }
        String unreadable = CompressedStreams.whyUnreadable(layer.fault);
        if (unreadable != null) {
            takeBack.run();
            receiver.fault(WarningCode.UNREAD_FILE, file + " " + unreadable + "; unpack it first");
        } else if (packed.wasCut(packing, streams.bytesOfStream())) {
            if (!usable) {
                takeBack.run(); // The cut is why its start made no sense.
            }
            cut(file);
        } else if (streams.betweenStreams() && layer.count > 0) {
            receiver.fault(
                    WarningCode.CUT_OFF,
                    file + " goes on with something that is not " + packing.word()
                            + " data; the records before that point are kept");
        } else {
            takeBack.run();
            damaged(file, packing);
        }
        return true;
    }

    private void archive(String file, Packing packing, PackedBytes packed, int depth) {
        Members members = packing == Packing.TAR ? new TarMembers(packed) : new ZipMembers(packed);
        boolean lastUnreadable = false;
        try {
            for (Members.Member member = members.next(); member != null; member = members.next()) {
                lastUnreadable = member.unreadable() != null;
                if (!member(file + "/" + member.name(), member, packing, packed, depth)) {
                    return;
                }
            }
        } catch (IOException fault) {
            if (packed.wasCut(packing, 0)) {
                cut(file);
            } else {
                String why = lastUnreadable ? " cannot be read past that entry" : " is damaged";
                receiver.fault(WarningCode.CUT_OFF, file + why + "; any files after that point are left out");
            }
        }
    }

    /** Returns false if the archive ends inside it. Hidden names are left out, as in a directory. */
    private boolean member(String name, Members.Member member, Packing packing, PackedBytes packed, int depth)
            throws IOException {
        Runnable takeBack = receiver.mark();
        Layer layer = new Layer(member.content(), depth);
        boolean wanted = member.file() && !member.name().matches("(?s)(.*/)?\\.[^./].*");
        if (wanted && member.unreadable() != null) {
            receiver.fault(WarningCode.UNREAD_FILE, name + " " + member.unreadable() + "; unpack it first");
        } else if (wanted) {
            open(name, layer, true);
        }
        layer.transferTo(OutputStream.nullOutputStream());
        if (layer.fault == null) {
            return true;
        } else if (!(layer.fault instanceof WrongChecksum) && packed.wasCut(packing, 0)) {
            cut(name);
            return false;
        }
        takeBack.run();
        damaged(name, packing);
        return true;
    }

    private void cut(String file) {
        receiver.fault(
                WarningCode.CUT_OFF,
                file + " is cut short; the records shortly before that point, and all after it, are missing");
    }

    private void damaged(String file, Packing packing) {
        receiver.fault(
                WarningCode.UNREAD_FILE,
                file + " is damaged: it fails the checks of the " + packing.word() + " format, so none of it is used");
    }

    /** Counts the bytes of one layer, of which the file itself is 0. At a fault in its packing it ends, and keeps the fault. */
    private final class Layer extends BlockwiseStream {
        private final InputStream source;
        private final int depth;
        private long count;
        private @Nullable IOException fault;

        Layer(InputStream source, int depth) {
            this.source = source;
            this.depth = depth;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) {
            try {
                int read = fault == null ? source.read(buffer, offset, length) : -1;
                count += Math.max(0, read);
                bytesOfLayer[depth] += Math.max(0, read);
                if (bytesOfLayer[depth] > FREE_BYTES + MOST_EXPANSION * bytesOfLayer[0]) {
                    throw new PastLimit("it expands more than 1,000 times, as no accounting does");
                }
                return read;
            } catch (IOException cause) {
                if (depth == 0) {
                    throw new UncheckedIOException(cause);
                }
                fault = cause;
                return -1;
            }
        }
    }
}
