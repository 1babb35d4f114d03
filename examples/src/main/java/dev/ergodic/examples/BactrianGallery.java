package dev.ergodic.examples;

import dev.ergodic.core.LogDensity;
import dev.ergodic.examples.gallery.Exhibit;
import dev.ergodic.examples.gallery.Gallery;
import dev.ergodic.examples.gallery.GalleryServer;
import java.io.IOException;

/** Puts a sampler from outside the library into the gallery, beside the library's own. */
public final class BactrianGallery {
    private BactrianGallery() {}

    /** Serves until the process is ended. */
    public static void main(String[] arguments) throws IOException {
        System.out.println(serve(Gallery.DEFAULT_PORT).address() + "?sampler=Bactrian");
    }

    static GalleryServer serve(int port) throws IOException {
        Exhibit bactrian = Exhibit.of("Bactrian", LogDensity.class, scene -> new Bactrian())
                .about("Bactrian steps", "A random walk that never proposes a tiny move.");
        return Gallery.standard().with(bactrian).serve(port);
    }
}
