// The command line of `sheaf solve`.
#include "solve_options.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "failure.h"

const char solve_help[] =
    "sheaf solve MESH.msh [options]\n"
    "  Solves for the temperature or the displacement of a part, and prints results for each group of sides.\n"
    "  Without --physics it solves a Poisson problem with a known solution, and prints the error.\n"
    "  --physics KIND          heat, elasticity or neo-hookean\n"
    "  --degree P              polynomial degree, 1 to 16; at most 10 with tetrahedra, pyramids or prisms (default 3)\n"
    "  --refine N              split every element in half along each axis N times, 0 to 12 (default 0)\n"
    "  --output FILE.vtu       write the solution for ParaView\n"
    "  --probe X,Y,Z           print the solution at a point\n"
    "  --resource R            where to compute, such as /cpu/self/ref or /gpu/cuda (default /cpu/self)\n"
    "  --preconditioner K      auto, direct, multigrid, jacobi or none (default auto)\n"
    "  --tolerance T           by which the residual must fall (default 1e-10; 1e-12 for the known solution)\n"
    "  --load-steps N          the least number, for neo-hookean (default 1)\n"
    "  G is a physical group's name or number, or `all` for every cell or the whole boundary. For heat:\n"
    "  --material G:conductivity=K\n"
    "  --fix G=T               the temperature\n"
    "  --flux G=Q              heat that flows in, per area\n"
    "  --convection G=H,T      H (temperature - T) flows out, per area\n"
    "  --source G=Q            heat made, per volume\n"
    "  For solids:\n"
    "  --material G:young=E,poisson=NU\n"
    "  --fix G=X,Y,Z           the displacement; `free` in place of a number leaves that component alone\n"
    "  --traction G=X,Y,Z      force per area\n"
    "  --pressure G=P          pushes inwards\n"
    "  --body-force G=X,Y,Z    force per volume\n";

const char *const preconditioner_names[] = {"auto", "multigrid", "jacobi", "none", "direct", NULL};
static const char *const physics_names[] = {"heat", "elasticity", "neo-hookean", NULL};

enum { OPERAND = 1, FIRST_STATEMENT = 256, ITEM_SIZE = 100 };

static const struct option known_options[] = {{"physics", required_argument, NULL, 'p'},
                                              {"degree", required_argument, NULL, 'd'},
                                              {"refine", required_argument, NULL, 'n'},
                                              {"output", required_argument, NULL, 'o'},
                                              {"resource", required_argument, NULL, 'r'},
                                              {"preconditioner", required_argument, NULL, 'k'},
                                              {"tolerance", required_argument, NULL, 't'},
                                              {"load-steps", required_argument, NULL, 'l'},
                                              {"material", required_argument, NULL, FIRST_STATEMENT + MATERIAL},
                                              {"fix", required_argument, NULL, FIRST_STATEMENT + FIX},
                                              {"source", required_argument, NULL, FIRST_STATEMENT + SOURCE},
                                              {"flux", required_argument, NULL, FIRST_STATEMENT + FLUX},
                                              {"convection", required_argument, NULL, FIRST_STATEMENT + CONVECTION},
                                              {"body-force", required_argument, NULL, FIRST_STATEMENT + BODY_FORCE},
                                              {"traction", required_argument, NULL, FIRST_STATEMENT + TRACTION},
                                              {"pressure", required_argument, NULL, FIRST_STATEMENT + PRESSURE},
                                              {"probe", required_argument, NULL, FIRST_STATEMENT + PROBE},
                                              {0}};

static int ParseInteger(const char *option, const char *text, int least, int most) {
  char *stop;
  const long value = strtol(text, &stop, 10);
  if (*stop || value < least || value > most)
    FailUsage("--%s must be a whole number from %d to %d, not '%s'", option, least, most, text);
  return (int)value;
}

static double ParseNumber(const char *option, const char *text) {
  char *stop;
  const double value = strtod(text, &stop);
  if (stop == text || stop[strspn(stop, " ")] || !isfinite(value))
    FailUsage("--%s needs a number, not '%s'", option, text);
  return value;
}

static int ParseChoice(const char *option, const char *text, const char *const *names, const char *list) {
  for (int i = 0; names[i]; i++)
    if (!strcmp(text, names[i])) return i;
  FailUsage("--%s must be %s, not '%s'", option, list, text);
}

// Copies the text up to the next comma, and moves past it. Returns false after the last.
static bool NextItem(const char **list, char item[ITEM_SIZE]) {
  if (!*list) return false;
  const char *start = *list + strspn(*list, " "), *comma = strchr(start, ',');
  const size_t length = strcspn(start, ",");
  if (length >= ITEM_SIZE) FailUsage("'%s' is too long", start);
  snprintf(item, ITEM_SIZE, "%.*s", (int)length, start);
  *list = comma ? comma + 1 : NULL;
  return true;
}

// Puts a property in its place among the numbers.
static void ParseProperty(char *item, Statement *statement) {
  static const char *const names[] = {"conductivity", "young", "poisson", NULL};
  char *value = strchr(item, '=');
  if (!value) FailUsage("--material needs PROPERTY=NUMBER, not '%s'", item);
  *value++ = 0;
  statement->numbers[ParseChoice("material's property", item, names, "conductivity, young or poisson")] =
      ParseNumber("material", value);
}

// A group's name may hold any character, so it ends at the last separator.
static Statement ParseStatement(StatementKind kind, const char *option, char *text) {
  Statement statement = {kind, option, text, 0, {NAN, NAN, NAN}};
  const char *list = text;
  if (kind != PROBE) {
    char *separator = strrchr(text, kind == MATERIAL ? ':' : '=');
    if (!separator || separator == text)
      FailUsage("--%s needs %s, not '%s'", option, kind == MATERIAL ? "GROUP:PROPERTY=NUMBER" : "GROUP=VALUE", text);
    *separator = 0;
    list = separator + 1;
  }
  for (char item[ITEM_SIZE]; NextItem(&list, item); statement.count++) {
    if (statement.count == 3) FailUsage("--%s has more than three numbers", option);
    if (kind == MATERIAL) {
      ParseProperty(item, &statement);
    } else if (kind != FIX || strcmp(item, "free") != 0) {
      statement.numbers[statement.count] = ParseNumber(option, item);
    }
  }
  return statement;
}

static void ParseOption(const struct option *option, char *value, SolveOptions *options) {
  const char *name = option->name;
  if (!*value || !strncmp(value, "--", 2)) FailUsage("--%s needs a value", name);
  switch (option->val) {
    case 'p':
      options->physics = ParseChoice(name, value, physics_names, "heat, elasticity or neo-hookean");
      break;
    case 'd':
      options->degree = ParseInteger(name, value, 1, 16);
      break;
    case 'n':
      options->refine = ParseInteger(name, value, 0, 12);
      break;
    case 'o':
      options->output = value;
      break;
    case 'r':
      options->resource = value;
      break;
    case 'k':
      options->solver.preconditioner =
          ParseChoice(name, value, preconditioner_names, "auto, direct, multigrid, jacobi or none");
      break;
    case 't':
      options->solver.tolerance = ParseNumber(name, value);
      if (options->solver.tolerance <= 0 || options->solver.tolerance >= 1)
        FailUsage("--tolerance must be between 0 and 1");
      break;
    case 'l':
      options->solver.load_steps = ParseInteger(name, value, 1, 10000);
      break;
    default:
      options->statements[options->num_statements++] = ParseStatement(option->val - FIRST_STATEMENT, name, value);
  }
}

static void TakeMesh(const char *path, SolveOptions *options) {
  if (options->mesh) FailUsage("solve takes one mesh, but was given '%s' and '%s'", options->mesh, path);
  options->mesh = path;
}

SolveOptions ParseSolveOptions(int argc, char **argv) {
  SolveOptions options = {.resource = "/cpu/self", .degree = 3, .physics = SHEAF_KNOWN_POISSON};
  options.statements = calloc(argc, sizeof *options.statements);
  if (!options.statements) Fail("out of memory");
  // "-" returns operands in their turn, and ":" leaves the messages to this function.
  for (int code, index, place = optind; (code = getopt_long(argc, argv, "-:", known_options, &index)) != -1;
       place = optind) {
    if (code == ':') FailUsage("%s needs a value", argv[place]);
    if (code == '?') FailUsage("unknown option '%s'", argv[place]);
    if (code == OPERAND) {
      TakeMesh(optarg, &options);
    } else {
      ParseOption(&known_options[index], optarg, &options);
    }
  }
  while (optind < argc) TakeMesh(argv[optind++], &options);
  if (!options.mesh) FailUsage("solve needs a mesh file");
  for (int i = 0; i < options.num_statements && options.physics == SHEAF_KNOWN_POISSON; i++)
    if (options.statements[i].kind != PROBE) FailUsage("--%s needs --physics", options.statements[i].option);
  if (options.physics == SHEAF_KNOWN_POISSON && !options.solver.tolerance && sizeof(CeedScalar) == sizeof(double))
    options.solver.tolerance = 1e-12;
  return options;
}
