/** What the runner is made of: settings, threads, stopping, starts and resuming. No other module uses it. */
@NullMarked
package dev.ergodic.core.internal.run;

import org.jspecify.annotations.NullMarked;
