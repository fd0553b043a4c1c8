package jobeff;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import jobeff.analysis.RunStore;
import jobeff.analysis.Scan;
import jobeff.analysis.Totals;
import jobeff.analysis.rollup.RollUp;
import jobeff.cli.source.Schedulers;
import jobeff.source.CommandRunner;
import jobeff.source.LiveSource;
import jobeff.source.Scheduler;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("jobeff");

    /** Each package, and then those that it may use. */
    private static final List<String> LAYERS = List.of(
            "model",
            "spelling",
            "source model",
            "analysis model",
            "store analysis model",
            "config analysis model spelling",
            "column analysis model spelling",
            "engine source store analysis model",
            "report column analysis model",
            "view report column analysis model",
            "parquet column model",
            "history engine parquet column store analysis source model",
            "notify view report engine column analysis source model",
            "browse view report column analysis model",
            "cli browse notify history parquet view report engine column config store analysis source spelling model",
            "packaging cli");

    @Test
    void dataFlowsOneWay() {
        Architectures.LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String line : LAYERS) {
            String[] names = line.split(" ");
            layers = layers.layer(names[0]).definedBy("jobeff." + names[0] + "..");
            layers = names.length == 1
                    ? layers.whereLayer(names[0]).mayNotAccessAnyLayer()
                    : layers.whereLayer(names[0]).mayOnlyAccessLayers(Arrays.copyOfRange(names, 1, names.length));
        }
        layers.ensureAllClassesAreContainedInArchitecture().check(CODE);
    }

    @Test
    void sourcesAndFormatsDoNotKnowEachOther() {
        slices().matching("jobeff.source.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(
                        DescribedPredicate.alwaysTrue(),
                        JavaClass.Predicates.resideInAnyPackage("jobeff.source.text", "jobeff.source.script"))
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
    void onlyTheListOfSchedulersNamesOne() {
        noClasses()
                .that()
                .resideOutsideOfPackage("jobeff.source..")
                .and()
                .doNotBelongToAnyOf(Schedulers.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "jobeff.source.slurm..",
                        "jobeff.source.htcondor..",
                        "jobeff.source.pbs..",
                        "jobeff.source.gridengine..")
                .check(CODE);
    }

    @Test
    void onlyTheCommandLineKnowsOfOneOrPrints() {
        noClasses()
                .that()
                .resideOutsideOfPackages("jobeff.cli..", "jobeff.packaging")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(PrintStream.class)
                .check(CODE);
    }

    @Test
    void analysisEndsBeforeAViewBegins() {
        noClasses()
                .that()
                .resideInAnyPackage("jobeff.view..", "jobeff.column", "jobeff.report..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(RunStore.class, Scan.class, RollUp.class)
                .orShould()
                .callConstructor(Totals.class)
                .check(CODE);
    }

    @Test
    void aClassNameHasOneMeaning() {
        assertThat(CODE.stream()
                        .filter(type -> type.isTopLevelClass() || type.isMemberClass())
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void aSourceNeedNotBeAScheduler() {
        noClasses()
                .that()
                .resideInAnyPackage("jobeff.source.export", "jobeff.source.demo")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Scheduler.class, LiveSource.class, CommandRunner.class)
                .check(CODE);
    }

    @Test
    void theCommandLinesAndTheViewsPackagesFormNoCircle() {
        slices().matching("jobeff.(**)")
                .should()
                .beFreeOfCycles()
                .check(CODE.that(JavaClass.Predicates.resideInAnyPackage("jobeff.cli..", "jobeff.view..")));
    }
}
