package jobeff.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Decodes each of the texts that keep coming back only once. For one thread at a time. */
public final class TextCache {
    private static final int SLOT_BITS = 13;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** A text of up to seven bytes is its own key, with its length in the eighth. A longer one also has its bytes kept. */
    private final long[] keys = new long[1 << SLOT_BITS];

    private final byte[][] longer = new byte[1 << SLOT_BITS][];
    private final String[] texts = new String[1 << SLOT_BITS];

    /** The text must not be empty. */
    public String of(byte[] bytes, int from, int to) {
        int length = to - from;
        long key = length < Long.BYTES ? ByteWords.of(bytes, from, to) | (long) length << 56 : hash(bytes, from, to);
        int slot = (int) ((key * MIXER) >>> (Long.SIZE - SLOT_BITS));
        if (keys[slot] != key || (length >= Long.BYTES && !same(longer[slot], bytes, from, to))) {
            remember(slot, key, Arrays.copyOfRange(bytes, from, to));
        }
        return texts[slot];
    }

    /** Always negative, so never a short text's key. */
    private static long hash(byte[] bytes, int from, int to) {
        long hash = ByteWords.at(bytes, to - Long.BYTES);
        for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft(hash * MIXER, 29) ^ ByteWords.at(bytes, at);
        }
        return hash | Long.MIN_VALUE;
    }

    private static boolean same(byte[] known, byte[] bytes, int from, int to) {
        return Arrays.equals(known, 0, known.length, bytes, from, to);
    }

    private void remember(int slot, long key, byte[] bytes) {
        keys[slot] = key;
        longer[slot] = bytes;
        texts[slot] = new String(bytes, UTF_8);
    }
}
