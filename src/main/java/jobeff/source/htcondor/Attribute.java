package jobeff.source.htcondor;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The job attributes that jobeff reads, in HTCondor's spelling. */
enum Attribute {
    ClusterId,
    ProcId,
    GlobalJobId,
    Owner,
    User,
    AcctGroup,
    AccountingGroup,
    JobBatchName,
    Cmd,
    Out,
    Err,
    DAGNodeName,
    DAGManJobId,
    DAG_NodesTotal,
    DAG_NodesDone,
    DAG_NodesFailed,
    Arguments,
    AllowedJobDuration,
    AllowedExecuteDuration,
    Iwd,
    JobDescription,
    RemoteHost,
    LastRemoteHost,
    JobStatus,
    JobUniverse,
    ExitCode,
    ExitBySignal,
    ExitSignal,
    HoldReason,
    HoldReasonCode,
    HoldReasonSubCode,
    LastHoldReason,
    LastHoldReasonCode,
    LastHoldReasonSubCode,
    QDate,
    JobStartDate,
    JobCurrentStartDate,
    CompletionDate,
    EnteredCurrentStatus,
    ServerTime,
    NumJobStarts,
    RemoteWallClockTime,
    LastRemoteWallClockTime,
    CommittedTime,
    CumulativeSuspensionTime,
    CommittedSuspensionTime,
    LastSuspensionTime,
    RemoteUserCpu,
    RemoteSysCpu,
    CumulativeRemoteUserCpu,
    CumulativeRemoteSysCpu,
    RequestCpus,
    CpusProvisioned,
    RequestMemory,
    CondorVersion,
    NumVacates,
    TransformBody_RequestMemory,
    RetryRequestMemoryIndex,
    MemoryProvisioned,
    MemoryUsage,
    ResidentSetSize,
    ResidentSetSize_RAW,
    RequestDisk,
    DiskUsage,
    DiskUsage_RAW,
    RequestGPUs,
    GPUsProvisioned,
    AssignedGPUs,
    GPUsAverageUsage,
    GPUsMemoryUsage,
    MaxHosts,
    NetworkInputMb,
    NetworkOutputMb,
    TransferInputSizeMB,
    MachineAttrCloudSite0,
    RemoteJob,
    RoutedFromJobId;

    private static final Map<String, Attribute> BY_NAME = new HashMap<>();

    static {
        for (Attribute attribute : values()) {
            BY_NAME.put(attribute.name().toLowerCase(Locale.ROOT), attribute);
        }
    }

    /** Names ignore letter case. */
    static @Nullable Attribute named(String name) {
        return BY_NAME.get(name.toLowerCase(Locale.ROOT));
    }

    /** Arguments can be long, and only those of a DAG are used. */
    static String projection(boolean arguments) {
        return Arrays.stream(values())
                .filter(attribute -> arguments || attribute != Arguments)
                .map(Attribute::name)
                .collect(Collectors.joining(","));
    }
}
