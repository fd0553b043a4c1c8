package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
