package jobeff.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads lines, and records that are keys with values. Nested keys are joined with dots. */
public final class KeyedRecords {
    private KeyedRecords() {}

    /** Takes a line, and whether it is known to be whole. */
    public interface LineListener {
        void take(String line, long number, boolean whole);
    }

    /** Takes a record, and the line at which it stands. */
    public interface RecordListener {
        void take(Map<String, String> values, long line);
    }

    public static void lines(Input input, LineListener listener) throws IOException {
        int[] last = {'\n'};
        BufferedReader lines = new BufferedReader(
                new InputStreamReader(
                        new java.io.FilterInputStream(input) {
                            @Override
                            public int read(byte[] buffer, int offset, int length) throws IOException {
                                int count = super.read(buffer, offset, length);
                                last[0] = count > 0 ? buffer[offset + count - 1] : last[0];
                                return count;
                            }
                        },
                        UTF_8),
                1 << 16);
        input.nextRecord();
        String line = lines.readLine();
        for (long number = 1; line != null; number++) {
            input.nextRecord();
            String next = lines.readLine();
            listener.take(line, number, next != null || last[0] == '\n');
            line = next;
        }
    }

    public static Map<String, String> flattened(JsonNode object) {
        Map<String, String> values = new HashMap<>();
        flatten("", object, values);
        return values;
    }

    private static void flatten(String prefix, JsonNode object, Map<String, String> values) {
        object.properties().forEach(field -> {
            if (field.getValue().isObject()) {
                flatten(prefix + field.getKey() + ".", field.getValue(), values);
            } else if (!field.getValue().isNull()) {
                values.put(
                        prefix + field.getKey(),
                        field.getValue().isFloatingPointNumber()
                                        && Double.isFinite(field.getValue().asDouble())
                                ? field.getValue().decimalValue().toPlainString()
                                : field.getValue().asText());
            }
        });
    }

    /** Each {@code element} of an XML document, which may declare no entity. An element with a name is keyed {@code tag:name}. */
    public static void xml(Input input, String element, Diagnostics diagnostics, RecordListener listener) {
        XmlReader.read(input, element, diagnostics, listener);
    }

    /** Apart from the rest, so that only XML loads its parser. */
    private static final class XmlReader {
        private XmlReader() {}

        static void read(Input input, String element, Diagnostics diagnostics, RecordListener listener) {
            XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
            factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
            factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
            factory.setProperty("jdk.xml.maxElementDepth", 64);
            try {
                input.nextRecord();
                XMLStreamReader xml = factory.createXMLStreamReader(new InputStreamReader(input, UTF_8));
                while (xml.hasNext()) {
                    if (xml.next() == XMLStreamReader.START_ELEMENT
                            && xml.getLocalName().equals(element)) {
                        Map<String, String> values = new HashMap<>();
                        children(xml, "", values);
                        listener.take(values, xml.getLocation().getLineNumber());
                        input.nextRecord();
                    }
                }
            } catch (XMLStreamException broken) {
                diagnostics.skip(
                        input.name(),
                        broken.getLocation() == null ? 0 : broken.getLocation().getLineNumber(),
                        "the XML is broken or cut off here; the jobs before this point are kept");
            }
        }

        /** Returns the element's own text. */
        private static String children(XMLStreamReader xml, String prefix, Map<String, String> values)
                throws XMLStreamException {
            StringBuilder text = new StringBuilder();
            while (xml.next() != XMLStreamReader.END_ELEMENT) {
                if (xml.isStartElement()) {
                    String name = xml.getAttributeValue(null, "name");
                    String key = prefix + xml.getLocalName() + (name == null ? "" : ":" + name);
                    values.put(key, children(xml, key + ".", values));
                } else if (xml.isCharacters()) {
                    text.append(xml.getText());
                }
            }
            return text.toString().strip();
        }
    }
}
