# Fails for each declaration, in the headers given, that no /// comment covers. A comment covers the declarations that
# follow it, up to a blank line.
FNR == 1 || /^$/ { is_covered = 0 }
/^\/\/\// { is_covered = 1 }
/^CEED_EXTERN|^static inline/ {
  count++
  if (!is_covered) { print FILENAME ":" FNR ": not documented: " $0; status = 1 }
}
END { exit status || !count }
