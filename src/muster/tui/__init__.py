"""The app: screens and the wizard, made of forms, views and one kit of widgets."""
