package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** For each scheduler, ten runs named fit_N that hold 8 CPUs, 8 GiB and 4 hours, and use 1 CPU, 1 GiB and 1 hour. */
public final class WastefulRuns {
    private WastefulRuns() {}

    /** In a record, ID is the job's number, and START and END are its times. */
    private static String ten(String record) {
        return IntStream.rangeClosed(1, 10)
                .mapToObj(job -> record.replace("ID", "" + job)
                        .replace("START", "" + (Log.START + job * 86_400L))
                        .replace("END", "" + (Log.START + job * 86_400L + 3600)))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    public static String slurm() {
        return new Log().jobs(10, aJob().cpus(8).name("fit_7")).toString();
    }

    public static String pbs(String request) {
        return ten(
                "06/01/2026 10:00:00;E;ID.srv;user=ann jobname=fit_ID queue=q ctime=START start=START end=END exec_host=n/0*8 Exit_status=0 "
                        + (request + " walltime=04:00:00").replaceAll("(^| )", "$1Resource_List.")
                        + " resources_used.cput=3600 resources_used.mem=1gb resources_used.vmem=3gb resources_used.walltime=01:00:00");
    }

    public static String gridEngine(String resources) {
        return ten("q:n:g:ann:fit_ID:ID:sge:0:START:START:END:0:0:3600:3500:1:9" + ":0".repeat(14)
                + ":NONE:d:smp:8:0:3501:0:0:-l h_rt=14400," + resources + " -pe smp 8:0:NONE:1073741824:0:0");
    }

    public static String htcondor() {
        return ten("""
                ClusterId = ID
                ProcId = 0
                Owner = "ann"
                Cmd = "/bin/fit_ID"
                JobStatus = 4
                ExitCode = 0
                QDate = START
                JobStartDate = START
                JobCurrentStartDate = START
                CompletionDate = END
                RemoteWallClockTime = 3600.0
                RemoteUserCpu = 3600.0
                RemoteSysCpu = 0.0
                RequestCpus = 8
                RequestMemory = 8192
                ResidentSetSize_RAW = 1048576
                """);
    }
}
