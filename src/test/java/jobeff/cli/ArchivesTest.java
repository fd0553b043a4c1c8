package jobeff.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest {
    private static final byte[] LOG = new Log().jobs(300).toString().getBytes(UTF_8);

    private static byte[] packed(String layers, byte[] content) throws IOException {
        byte[] bytes = content;
        for (String layer : layers.split(" ")) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (OutputStream stream = open(layer, bytes.length, out)) {
                stream.write(bytes);
                if (stream instanceof TarArchiveOutputStream tar) {
                    tar.closeArchiveEntry();
                }
            }
            bytes = out.toByteArray();
        }
        return bytes;
    }

    private static OutputStream open(String layer, int size, OutputStream out) throws IOException {
        if (layer.equals("zip")) {
            ZipOutputStream zip = new ZipOutputStream(out);
            zip.putNextEntry(new ZipEntry("notes.txt"));
            zip.write("These are our logs.\n".getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("logs/day"));
            return zip;
        } else if (layer.equals("tar")) {
            TarArchiveOutputStream tar = new TarArchiveOutputStream(out);
            TarArchiveEntry entry = new TarArchiveEntry("./logs/day");
            entry.setSize(size);
            tar.putArchiveEntry(entry);
            return tar;
        }
        return new CompressorStreamFactory().createCompressorOutputStream(layer, out);
    }

    private static Reply report(byte[] bytes) {
        return new Jobeff().reading(bytes, "report", "--format", "json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bzip2", "xz", "tar", "tar gz", "tar bzip2", "gz tar xz", "zip", "gz tar gz zip"})
    void anArchiveIsReadAsTheDirectoryOfItsFiles(String layers) throws IOException {
        Reply archive = report(packed(layers, LOG));

        assertThat(archive.rows()).hasSize(300).isEqualTo(report(LOG).rows());
        assertThat(archive.warnings())
                .isEqualTo(List.of(layers.split(" ")).contains("zip") ? List.of("unread-file") : List.of());
    }

    @Test
    void anArchiveThatBreaksOffKeepsWhatCameBefore() throws IOException {
        Reply cut = report(Arrays.copyOf(packed("tar", LOG), LOG.length / 2));

        assertThat(cut.rows()).hasSizeBetween(140, 150);
        assertThat(cut.warnings()).contains("cut-off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "xz", "zip", "tar gz", "gz tar xz"})
    void aChangedByteGivesNoWrongRunAndNoSilentLoss(String layers) throws IOException {
        byte[] log = new Log().jobs(3).toString().getBytes(UTF_8);
        List<String> right = strictly(log).out().lines().toList();
        byte[] whole = layers.equals("zip") ? zip(ZipEntry.DEFLATED, log) : packed(layers, log);
        for (int at = 0; at < whole.length; at += 3) {
            byte[] changed = whole.clone();
            changed[at] ^= (byte) (1 << (at % 8));
            Reply reply = strictly(changed);

            assertThat(reply.out().lines()).as("byte %d", at).isSubsetOf(right);
            assertThat(reply.err()).doesNotContain("Exception");
            assertThat(reply.status() == 1 || reply.out().lines().count() == right.size())
                    .as("byte %d", at)
                    .isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "xz", "zip", "tar", "tar gz"})
    void everyCutIsNoticed(String layers) throws IOException {
        byte[] log = new Log().jobs(3).toString().getBytes(UTF_8);
        byte[] whole = layers.equals("zip") ? zip(ZipEntry.DEFLATED, log, log) : packed(layers, log);
        assertThat(strictly(whole).status()).isZero();
        for (int length = whole.length - 1; length > 0; length -= layers.equals("tar") ? 73 : 5) {
            assertThat(strictly(Arrays.copyOf(whole, length)).status())
                    .as("%d bytes", length)
                    .isEqualTo(1);
        }
    }

    private static Reply strictly(byte[] bytes) {
        return new Jobeff().reading(bytes, "report", "--format", "csv", "--strict");
    }

    private static byte[] zip(int method, byte[]... files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int day = 0; day < files.length; day++) {
                CRC32 checksum = new CRC32();
                checksum.update(files[day]);
                ZipEntry entry = new ZipEntry("day" + day);
                entry.setMethod(method);
                entry.setSize(files[day].length);
                entry.setCrc(checksum.getValue());
                zip.putNextEntry(entry);
                zip.write(files[day]);
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] job(int id) {
        return new Log().job(aJob().id(id)).toString().getBytes(UTF_8);
    }

    @Test
    void aMemberThatFailsItsChecksumCostsOnlyItself() throws IOException {
        String whole = new String(zip(ZipEntry.STORED, job(1), job(2), job(3)), ISO_8859_1);
        Reply reply = report(whole.replace("\n2|ann", "\n2|amn").getBytes(ISO_8859_1));

        assertThat(reply.column("job_id")).containsExactly("1", "3");
        assertThat(reply.err()).contains("day1 is damaged");
    }

    /** In an entry's header, byte 6 has its flags and byte 8 its method. */
    @ParameterizedTest
    @CsvSource({"6,1,is encrypted", "8,93,is compressed with zstd", "8,14,is compressed with lzma"})
    void anEntryThatCannotBeUnpackedGetsItsReason(int at, byte value, String reason) throws IOException {
        byte[] zip = zip(ZipEntry.STORED, job(1), job(2));
        zip[at] = value;
        Reply reply = report(zip);

        assertThat(reply.column("job_id")).containsExactly("2");
        assertThat(reply.err()).contains("day0 " + reason);
    }

    @Test
    void aZstdFileGetsItsReason() {
        report(new byte[] {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD, 0, 1}).isRefusal(1, "is packed with zstd");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "xz", "tar", "tar gz"})
    void joinedFilesAreAllReadAndWhatFollowsThemIsNamed(String layers) throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(packed(layers, job(1)));
        joined.write(packed(layers, job(2)));
        joined.write(new byte[1024]);
        assertThat(report(joined.toByteArray()).warnings()).isEmpty();
        joined.write(job(3));
        Reply reply = report(joined.toByteArray());

        assertThat(reply.column("job_id")).containsExactly("1", "2");
        assertThat(reply.warnings()).containsExactly("cut-off");
    }

    @Test
    void recordsAfterMillionsOfEmptyLinesAreRead() {
        String text = new String(job(1), UTF_8) + "\n".repeat(3 << 20) + new String(job(2), UTF_8);

        assertThat(Jobeff.report(text).column("job_id")).containsExactly("1", "2");
    }

    @Test
    void tooManyLayersAndTooMuchExpansionAreRefused() throws IOException {
        report(packed("gz gz gz gz gz", LOG)).isRefusal(1, "more than 4 layers");
        byte[] blanks = packed("gz", "\n".repeat(1 << 20).getBytes(UTF_8));
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.write(packed("gz", Jobeff.text("records/sge-colon-in-name.txt").getBytes(UTF_8)));
        for (int copy = 0; copy < 5000; copy++) {
            members.write(blanks);
        }
        report(packed("xz", members.toByteArray())).isRefusal(1, "expands more than 1,000 times");
    }
}
