#include "match/game/timers.hpp"

namespace tilewire::match {

TimerId Timers::add(Tick due, std::int64_t period, std::function<void()> action) {
  const TimerId id{++last_id_};
  waiting_[{due, id}] = {period, std::make_shared<std::function<void()>>(std::move(action))};
  return id;
}

void Timers::cancel(TimerId id) {
  std::erase_if(waiting_, [&](const auto& entry) { return entry.first.second == id; });
}

void Timers::run(Tick now) {
  while (!waiting_.empty() && waiting_.begin()->first.first <= now) {
    const auto due = waiting_.extract(waiting_.begin());
    const Timer& timer = due.mapped();
    if (timer.period > 0) waiting_[{now + timer.period, due.key().second}] = timer;
    (*timer.action)();
  }
}

}  // namespace tilewire::match
