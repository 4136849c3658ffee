"""The page behind `sapper play`, and its server: see docs/page.md and docs/routes.md."""
