#pragma once

// The whole library.
#include "gridhelm/check.hpp"
#include "gridhelm/diagnose.hpp"
#include "gridhelm/draw.hpp"
#include "gridhelm/error.hpp"
#include "gridhelm/field.hpp"
#include "gridhelm/files.hpp"
#include "gridhelm/limits.hpp"
#include "gridhelm/map.hpp"
#include "gridhelm/metric.hpp"
#include "gridhelm/plan.hpp"
#include "gridhelm/planner.hpp"
#include "gridhelm/robot.hpp"
#include "gridhelm/run.hpp"
#include "gridhelm/schedule.hpp"
