target_sources(ceed PRIVATE engine.c)
