/** Son of Grid Engine, Univa and Altair Grid Engine, and Open Cluster Scheduler. */
@NullMarked
package jobeff.source.gridengine;

import org.jspecify.annotations.NullMarked;
