"""The lessons' figures. Plotting code lives here, so that a notebook shows only the idea."""
