package dev.ergodic.io.chart;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Pictures in rows. A column is as wide as its widest picture, and a row as tall as its tallest. */
final class PictureGrid extends Picture {
    private final List<Picture> pictures;
    private final int[] widths;
    private final int[] heights;

    PictureGrid(int columns, List<Picture> pictures) {
        if (columns < 1 || pictures.isEmpty()) {
            throw new IllegalArgumentException("A grid needs at least one column and one picture");
        }
        this.pictures = pictures;
        widths = new int[Math.min(columns, pictures.size())];
        heights = new int[Math.ceilDiv(pictures.size(), columns)];
        for (int i = 0; i < pictures.size(); i++) {
            widths[i % columns] = Math.max(widths[i % columns], pictures.get(i).width());
            heights[i / columns] =
                    Math.max(heights[i / columns], pictures.get(i).height());
        }
    }

    @Override
    public int width() {
        return Arrays.stream(widths).sum();
    }

    @Override
    public int height() {
        return Arrays.stream(heights).sum();
    }

    @Override
    String description() {
        return pictures.stream().map(Picture::description).distinct().collect(Collectors.joining("; "));
    }

    @Override
    void paint(Canvas canvas) {
        for (int i = 0; i < pictures.size(); i++) {
            Picture picture = pictures.get(i);
            int x = Arrays.stream(widths, 0, i % widths.length).sum();
            int y = Arrays.stream(heights, 0, i / widths.length).sum();
            canvas.inset(x, y, picture.width(), picture.height(), () -> picture.paint(canvas));
        }
    }
}
