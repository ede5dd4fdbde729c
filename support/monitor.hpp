#pragma once

#include "ceptor/monitor.hpp"
