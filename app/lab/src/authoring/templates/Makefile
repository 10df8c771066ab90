CFLAGS ?= -O2 -g -Wall -Wextra
OTHELLO ?= othello

{library}: plugin.c othello_plugin.h
	$(CC) $(CFLAGS) -shared -fPIC -fvisibility=hidden -o $@ plugin.c $(LDFLAGS) $(LDLIBS)

test: {library}
	$(OTHELLO) plugins check {library}

clean:
	rm -f {library}

.PHONY: test clean
