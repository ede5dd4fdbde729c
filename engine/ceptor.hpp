// All of ceptor's commands, as functions. Each takes `Inputs` or text, returns plain values, and throws `InputError`
// for bad input. None prints or exits. To limit their threads, use `tbb::global_control`.
#pragma once

#include "engine/check.hpp"
#include "engine/classify.hpp"
#include "engine/discover.hpp"
#include "engine/evaluate.hpp"
#include "engine/learn.hpp"
#include "engine/prove.hpp"
#include "engine/reason.hpp"
#include "engine/simplify.hpp"
#include "engine/verify.hpp"
#include "logic/syntax/printer.hpp"
#include "support/error.hpp"
