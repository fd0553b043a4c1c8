package jobeff.source.htcondor;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import jobeff.model.EntrySink;
import jobeff.source.SavedFormat;
import org.jspecify.annotations.Nullable;

/** Job ads from {@code -long}, or a schedd's history file itself. */
final class CondorLong implements SavedFormat {
    private static final Pattern MARK = Pattern.compile("(?im)^(?:ClusterId|JobStatus) *= *\\d+\\s*$");

    @Override
    public @Nullable Reading recognise(String head) {
        if (head.indexOf('=') < 0 || !MARK.matcher(head).find()) {
            return null;
        }
        return (input, query, sink, diagnostics) -> {
            EntrySink.Batch batch = sink.newBatch();
            LongForm.read(input, new LongForm.Listener() {
                private Ad ad = new Ad();
                private final Set<Attribute> inEveryAd = EnumSet.allOf(Attribute.class);
                private boolean first = true;

                @Override
                public void attribute(String name, String value) {
                    Attribute attribute = Attribute.named(name);
                    if (attribute != null) {
                        ad.put(attribute, LongForm.literal(value));
                    }
                }

                @Override
                public void end(long firstLine, boolean closed) {
                    // An editor may drop the closing empty line, so only an ad that lacks what all the others have is
                    // cut off.
                    if (!closed
                            && (input.brokeOff()
                                    || (!first && !inEveryAd.stream().allMatch(ad::has)))) {
                        diagnostics.skip(input.name(), firstLine, "the last ad is cut off");
                    } else if (!AdMapping.add(ad, batch)) {
                        diagnostics.skip(input.name(), firstLine, "the ad lacks ClusterId or JobStatus");
                    }
                    inEveryAd.removeIf(attribute -> !ad.has(attribute));
                    first = false;
                    ad = new Ad();
                }
            });
            batch.commit();
        };
    }
}
