"""Where characters are kept. Listing them imports no models, so that the app paints quickly."""
