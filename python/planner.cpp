#include <fmt/format.h>

#include "arrays.hpp"
#include "job.hpp"

namespace gridhelm::python {
namespace {

using GivenRun = Options<RunSettings>;
using QueryOrStart = Typed<"gridhelm.records.Query | gridhelm.points.Values">;
using GivenGoals = Given<std::optional<Poses>>;

/// A Query, or its start followed by its other fields.
Query query_of(const Planner& planner, nb::handle first, GivenGoals to, const nb::kwargs& fields) {
    const RecordClass& record = Convert<Query>::python_class();
    const Place place{.robot = &planner.robot()};
    if (to.object.is_none()) {
        if (PySequence_Check(first.ptr()) != 0) refuse(first, "a Query, or a start and a goal", {});
        return read<Query>(record.with_fields(first, fields), place);
    }
    if (fields.empty()) return {read<Pose>(first, place), read<Poses>(to.object, place)};
    return read<Query>(package_member("Query")(first, to.object, **fields), place);
}

RunSettings run_of(GivenRun run) { return run.get().value_or(RunSettings{}); }

PythonPlan python_plan(const Planner& planner, const Query& query, Plan plan) {
    PythonPlan result{std::move(plan), planner};
    // Only a failure's picture needs it, and to hold it keeps what the schedule's later changes replace.
    if (!result.plan) result.schedule = query.schedule;
    return result;
}

PythonPlan plan(const Planner& planner, QueryOrStart first, GivenGoals to, GivenRun run, const nb::kwargs& fields) {
    const Query query = query_of(planner, first.object, to, fields);
    return python_plan(planner, query, run_job(run_of(run), [&](const Run& job) { return planner.plan(query, job); }));
}

Answer answer(const Planner& planner, QueryOrStart first, GivenGoals to, GivenRun run, const nb::kwargs& fields) {
    const Query query = query_of(planner, first.object, to, fields);
    return run_job(run_of(run), [&](const Run& job) { return planner.answer(query, job); });
}

nb::object to_answers(const std::vector<Answer>& answers) {
    std::vector<Status> codes;
    std::vector<double> times;
    std::vector<double> costs;
    for (const Answer& answer : answers) {
        codes.push_back(answer.status);
        times.push_back(answer.time);
        costs.push_back(answer.cost);
    }
    const std::size_t count = answers.size();
    return package_member("Answers")(to_array<std::uint8_t>(std::move(codes), {count}),
                                     to_array<double>(std::move(times), {count}),
                                     to_array<double>(std::move(costs), {count}));
}

/// Each start with the goal, or list of goals, in the same place of `to`.
std::vector<Query> paired(nb::handle from, nb::handle to, const Place& place) {
    Poses starts = read<Poses>(from, place);
    std::optional<Poses> rows = poses_of_array(to, place);
    const nb::tuple goals = rows ? nb::tuple() : items_of(to, "a list of goals", {});
    const std::size_t goal_count = rows ? rows->size() : goals.size();
    if (starts.size() != goal_count) {
        throw InputError(
            fmt::format("found {} starts and {} goals, expected one goal for each start; table() pairs "
                        "every start with every goal",
                        starts.size(), goal_count));
    }
    std::vector<Query> queries;
    queries.reserve(goal_count);
    for (std::size_t i = 0; i < goal_count; ++i) {
        queries.push_back(
            {std::move(starts[i]), rows ? std::vector{std::move((*rows)[i])} : read<Poses>(goals[i], place)});
    }
    return queries;
}

std::vector<Query> queries_of(const Planner& planner, nb::handle first, nb::handle to) {
    const Place place{.robot = &planner.robot()};
    return to.is_none() ? read<std::vector<Query>>(first, place) : paired(first, to, place);
}

nb::object batch(const Planner& planner, nb::handle first, nb::handle to, GivenRun run, const nb::kwargs& fields) {
    const std::vector<Query> queries = queries_of(planner, first, to);
    return to_answers(run_job(with_fields(run, fields), [&](const Run& job) { return planner.batch(queries, job); }));
}

nb::list plans(const Planner& planner, nb::handle first, nb::handle to, GivenRun run, const nb::kwargs& fields) {
    const std::vector<Query> queries = queries_of(planner, first, to);
    std::vector<Plan> made =
        run_job(with_fields(run, fields), [&](const Run& job) { return planner.plans(queries, job); });
    nb::list list;
    for (std::size_t i = 0; i < made.size(); ++i) list.append(python_plan(planner, queries[i], std::move(made[i])));
    return list;
}

void prepare(const Planner& planner, GivenRun run, const nb::kwargs& fields) {
    run_job(with_fields(run, fields), [&](const Run& job) { planner.prepare(job); });
}

Array<double> table(const Planner& planner, Given<Poses> from, GivenGoals to, GivenRun run, const nb::kwargs& fields) {
    const Poses starts = from.get(&planner.robot());
    const Poses goals = to.get(&planner.robot()).value_or(starts);
    Table made = run_job(with_fields(run, fields), [&](const Run& job) { return planner.table(starts, goals, job); });
    return to_array<double>(std::move(made.costs), {made.rows, made.columns});
}

template <auto Search, auto Marked>
PythonField field(const Planner& planner, Given<Poses> given, double limit, GivenRun run, const nb::kwargs& fields) {
    PictureOptions marks;
    marks.*Marked = given.get(&planner.robot());
    Field made =
        run_job(with_fields(run, fields), [&](const Run& job) { return (planner.*Search)(marks.*Marked, limit, job); });
    return {std::move(made), planner, std::move(marks)};
}

PythonFieldSet fields_to(const Planner& planner, Given<Poses> given, GivenRun run, const nb::kwargs& fields) {
    const Poses goals = given.get(&planner.robot());
    return {run_job(with_fields(run, fields), [&](const Run& job) { return planner.fields_to(goals, job); }), planner};
}

Verdict check_plan(const Planner& planner, const PythonPlan& given, Typed<"Schedule | None"> given_schedule,
                   GivenRun run) {
    const Schedule schedule = schedule_or_none(given_schedule.object, {});
    const Plan plan = given.current();
    return run_job(run_of(run), [&](const Run& job) { return planner.check(plan, schedule, job); });
}

Verdict check_commands(const Planner& planner, const std::vector<Instruction>& commands, Given<Query> given,
                       GivenRun run) {
    const Query query = given.get(&planner.robot());
    return run_job(run_of(run), [&](const Run& job) { return planner.check(commands, query, job); });
}

Diagnosis diagnose_query(const Planner& planner, Given<Query> given, Status status, Coordinates coordinates,
                         GivenRun run) {
    const Query query = given.get(&planner.robot());
    return run_job(run_of(run), [&](const Run& job) { return diagnose(planner, query, status, coordinates, job); });
}

void construct(Planner* place, Map map, const PythonRobot& robot, Options<PlannerOptions> given,
               const nb::kwargs& fields) {
    const PlannerOptions options = with_fields(given, fields);
    new (place) Planner(without_gil([&] { return Planner(std::move(map), robot, options); }));
}

}  // namespace

void bind_planner(nb::module_& module) {
    const auto to = "to"_a = nb::none();
    const auto run = "run"_a = nb::none();
    const auto limit = "limit"_a.sig("never") = never;
    nb::class_<Planner>(module, "Planner",
                        "A map and a robot, prepared for searching. It never changes, and threads may share it.\n\n"
                        "A pose is (x, y) or (x, y, mode). Searches release the GIL, and Ctrl-C stops them.")
        .def("__init__", construct, "map"_a, "robot"_a, "options"_a = nb::none(), "fields"_a,
             "A body in metres is turned into cells here. Keywords: those of PlannerOptions.")
        .def_prop_ro(
            "map", [](const Planner& planner) { return planner.map(); }, nb::rv_policy::move, "A cheap copy.")
        .def_prop_ro(
            "robot", [](const Planner& planner) { return PythonRobot{planner.robot()}; }, nb::rv_policy::move,
            "With its body in cells.")
        .def_prop_ro("options", &Planner::options, "A copy.")
        .def_prop_ro("ticks_per_second", &Planner::ticks_per_second, "Costs are whole ticks.")
        .def(
            "fits", [](const Planner& planner, Given<Pose> pose) { return planner.fits(pose.get(&planner.robot())); },
            "pose"_a, "Whether the robot can stand at `pose`; with no mode, in any mode.")
        .def("plan", plan, "from_"_a, to, nb::kw_only(), run, "fields"_a,
             "The cheapest plan from a pose to a goal, or to the nearest of a list of goals; or for a Query.\n\n"
             "Keywords: via, depart, stay and schedule, as in Query.")
        .def("answer", answer, "from_"_a, to, nb::kw_only(), run, "fields"_a,
             "As plan(), but without the steps, which is quicker.")
        .def("batch", batch, "from_"_a, to, nb::kw_only(), run, "fields"_a,
             nb::sig("def batch(self, from_: collections.abc.Iterable[typing.Any], "
                     "to: gridhelm.points.Values | None = None, *, "
                     "run: gridhelm.records.Run | None = None, **fields: typing.Any) -> gridhelm.answers.Answers"),
             "Answers a list of Query, or each start with the goal in the same place of `to`.\n\n"
             "An array has the rows x, y or x, y, mode number (-1: none). Keywords: those of Run.")
        .def("plans", plans, "from_"_a, to, nb::kw_only(), run, "fields"_a,
             nb::sig("def plans(self, from_: collections.abc.Iterable[typing.Any], "
                     "to: gridhelm.points.Values | None = None, *, "
                     "run: gridhelm.records.Run | None = None, **fields: typing.Any) -> list[Plan]"),
             "As batch(), but with steps: for each query, just what plan() gives.")
        .def("prepare", prepare, nb::kw_only(), run, "fields"_a,
             "Does now the preprocessing that many queries would otherwise spread among them.")
        .def("table", table, "from_"_a, to, nb::kw_only(), run, "fields"_a,
             "Costs in seconds, shaped [from, to], with infinity for no route. `to` is by default `from_`.\n\n"
             "Keywords: those of Run.")
        .def("field_to", field<&Planner::field_to, &PictureOptions::goals>, "goals"_a, limit, nb::kw_only(), run,
             "fields"_a, "The cost from everywhere to the nearest goal. Costs above `limit` count as unreachable.")
        .def("field_from", field<&Planner::field_from, &PictureOptions::starts>, "starts"_a, limit, nb::kw_only(), run,
             "fields"_a, "The cost from the nearest start to everywhere. Costs above `limit` count as unreachable.")
        .def("fields_to", fields_to, "goals"_a, nb::kw_only(), run, "fields"_a,
             "A compact field for each goal. Keywords: those of Run.")
        .def(
            "changed",
            [](const Planner& planner, const std::vector<CellChange>& changes) {
                return without_gil([&] { return planner.changed(changes); });
            },
            "changes"_a, "A planner for the map with these CellChanges. It keeps the preprocessing that stays valid.")
        .def("schedule", &Planner::schedule, "An empty schedule on this planner's map.")
        .def("trail", &Planner::trail, "plan"_a,
             "The floor that one of this planner's plans uses, for Schedule.reserve().")
        .def("check", check_plan, "plan"_a, "schedule"_a = nb::none(), nb::kw_only(), run,
             "Replays a plan with code that the searches do not share, and compares it with the optimum.")
        .def("check", check_commands, "commands"_a, "query"_a, nb::kw_only(), run,
             "The same for a list of command names or Instructions. The query may have no goal.")
        .def(
            "__reduce__",
            [](const Planner& planner) {
                return nb::make_tuple(
                    nb::type<Planner>(),
                    nb::make_tuple(Map(planner.map()), PythonRobot{planner.robot()}, planner.options()));
            },
            nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"))
        .def("__repr__", [](const Planner& planner) {
            return fmt::format("<Planner: '{}' on {} x {}>", planner.robot().spec().name, planner.map().width(),
                               planner.map().height());
        });

    module.def("diagnose", diagnose_query, "planner"_a, "query"_a, "status"_a, "coordinates"_a = "drawn", nb::kw_only(),
               run, "Why the planner answered `status` to `query`. May cost a few more searches.");
}

}  // namespace gridhelm::python
