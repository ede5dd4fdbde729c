// From the prover's trees and exact numbers to the text and doubles of a public result.
#pragma once

#include "ceptor/proving.hpp"
#include "logic/syntax/statement.hpp"
#include "prover/core/judgement.hpp"

namespace ceptor::engine {

ProveResult prove_result(const Statement& statement, Judgement judgement, double seconds);

}  // namespace ceptor::engine
