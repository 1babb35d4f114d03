module dev.ergodic.io {
    requires transitive dev.ergodic.core;
    requires com.samskivert.jmustache;
    requires de.siegmar.fastcsv;
    requires java.desktop;
    requires static org.jspecify;
    requires tools.jackson.core;

    exports dev.ergodic.io;
    exports dev.ergodic.io.chart;

    opens dev.ergodic.io to com.samskivert.jmustache;
}
