file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
target_sources(ceed PRIVATE ${sources})
