package dev.ergodic.io.chart;

import dev.ergodic.io.internal.OutputFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A {@link Chart}, or several side by side. Pictures are immutable, need no display and change no global setting. */
public abstract sealed class Picture permits Chart, PictureGrid {
    Picture() {}

    /** Lays pictures out in rows of the given length. */
    public static Picture grid(int columns, List<? extends Picture> pictures) {
        return new PictureGrid(columns, List.copyOf(pictures));
    }

    /** Lays pictures out in rows of the given length. */
    public static Picture grid(int columns, Picture... pictures) {
        return grid(columns, List.of(pictures));
    }

    /** The width in pixels. */
    public abstract int width();

    /** The height in pixels. */
    public abstract int height();

    /** One {@code svg} element that refers to nothing outside itself: a whole file, or safe to put into an HTML page. */
    public final String svg() {
        return SvgCanvas.render(this);
    }

    /** A PNG file at twice the width and height. Unlike {@link #svg()}, this needs a font on the machine. */
    public final byte[] png() {
        return PngCanvas.render(this);
    }

    /** Writes a file whose name ends in {@code .svg} or {@code .png}, making its folder if need be. */
    public final void save(Path file) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".svg") && !name.endsWith(".png")) {
            throw new IllegalArgumentException("A picture's file name must end in .svg or .png, but is " + file);
        }
        byte[] bytes = name.endsWith(".svg") ? svg().getBytes(StandardCharsets.UTF_8) : png();
        Files.write(OutputFiles.prepare(file), bytes);
    }

    /** What a screen reader says. */
    abstract String description();

    abstract void paint(Canvas canvas);

    final void paintOnWhite(Canvas canvas) {
        canvas.fill(new Outline().rectangle(0, 0, width(), height()), 0xffffff, 1);
        paint(canvas);
    }
}
