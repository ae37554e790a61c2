"""The app. The roster paints before any model is imported, so other screens are imported when they open."""
