package jobeff;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import jobeff.model.Scheduler;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("jobeff");

    @Test
    void dataFlowsOneWay() {
        com.tngtech.archunit.library.Architectures.LayeredArchitecture layers =
                layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String layer : List.of(
                "model", "spelling", "source", "analysis", "column", "report", "view", "config", "cli", "packaging")) {
            layers = layers.layer(layer).definedBy("jobeff." + layer + "..");
        }
        layers.ensureAllClassesAreContainedInArchitecture()
                .whereLayer("model")
                .mayNotAccessAnyLayer()
                .whereLayer("spelling")
                .mayNotAccessAnyLayer()
                .whereLayer("source")
                .mayOnlyAccessLayers("model")
                .whereLayer("analysis")
                .mayOnlyAccessLayers("model")
                .whereLayer("config")
                .mayOnlyAccessLayers("model", "spelling")
                .whereLayer("column")
                .mayOnlyAccessLayers("analysis", "model", "spelling")
                .whereLayer("report")
                .mayOnlyAccessLayers("column", "analysis", "model")
                .whereLayer("view")
                .mayOnlyAccessLayers("report", "column", "analysis", "model")
                .check(CODE);
    }

    @Test
    void sourcesAndFormatsDoNotKnowEachOther() {
        slices().matching("jobeff.source.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(
                        DescribedPredicate.alwaysTrue(), JavaClass.Predicates.resideInAPackage("jobeff.source.text"))
                .check(CODE);
        slices().matching("jobeff.report.(*)..").should().notDependOnEachOther().check(CODE);
    }

    @Test
    void theModelNeedsNoLibrary() {
        noClasses()
                .that()
                .resideInAPackage("jobeff.model")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("jobeff.model", "java..", "org.jspecify..", "")
                .check(CODE);
    }

    @Test
    void onlySourcesAndTheirWiringAskWhichSchedulerItIs() {
        noClasses()
                .that()
                .resideOutsideOfPackages("jobeff.source..", "jobeff.model", "jobeff.cli..")
                .should()
                .accessField(Scheduler.class, "SLURM")
                .orShould()
                .accessField(Scheduler.class, "HTCONDOR")
                .check(CODE);
    }
}
