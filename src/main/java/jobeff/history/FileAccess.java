package jobeff.history;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file's mode, owner and group. Where the owner or group is null, the file keeps the one that it has. */
record FileAccess(
        int mode, @Nullable UserPrincipal owner, @Nullable GroupPrincipal group) {
    /** Files and directories start so, and no one else can open them before they have their own access. */
    static final FileAttribute<Set<PosixFilePermission>> PRIVATE_FILE =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

    static final FileAttribute<Set<PosixFilePermission>> PRIVATE_DIRECTORY =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

    static final FileAccess PRIVATE = new FileAccess(0600, null, null);

    private static final int READ = 0444;
    private static final int GROUP_READS = 0040;
    private static final int OTHERS_READ = 0004;

    static FileAccess of(Path file) throws IOException {
        PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
        return new FileAccess(
                (int) Files.getAttribute(file, "unix:mode") & 07777, attributes.owner(), attributes.group());
    }

    /** Whoever may read a file may also enter its directory. */
    FileAccess forDirectory() {
        return new FileAccess(mode | (mode & READ) >> 2 | 0700, owner, group);
    }

    boolean allowsMoreThan(FileAccess other) {
        return (mode & ~other.mode & 0777) != 0;
    }

    FileAccess writableByOwner() {
        return new FileAccess(mode | 0600, owner, group);
    }

    void giveTo(Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        PosixFileAttributes now = view.readAttributes();
        if (group != null && !group.equals(now.group())) {
            giveGroup(view, group);
        }
        // Only root can give a file away. A sync by root must not lock the history's owner out.
        if (owner != null && !owner.equals(now.owner()) && (int) Files.getAttribute(file, "unix:uid") == 0) {
            view.setOwner(owner);
        }
        Files.setAttribute(file, "unix:mode", mode);
    }

    private void giveGroup(PosixFileAttributeView view, GroupPrincipal wanted) throws IOException {
        try {
            view.setGroup(wanted);
        } catch (FileSystemException notAMember) {
            // Where the group may read no more than anyone, another group changes nothing for readers.
            if (((mode & GROUP_READS) == 0) != ((mode & OTHERS_READ) == 0)) {
                throw new IOException(
                        "it cannot be given to the group " + wanted.getName() + "; run sync as a member of that group",
                        notAMember);
            }
        }
    }
}
