#include "match/game/timers.hpp"

namespace tilewire::match {

TimerId Timers::add(Tick due, std::int64_t period, std::function<void()> action) {
  const TimerId id{++last_id_};
  waiting_[{due, id}] = {period, std::make_shared<std::function<void()>>(std::move(action))};
  due_[id] = due;
  return id;
}

void Timers::cancel(TimerId id) {
  if (const auto due = due_.extract(id)) waiting_.erase({due.mapped(), id});
}

void Timers::clear() {
  waiting_.clear();
  due_.clear();
}

void Timers::run(Tick now) {
  while (!waiting_.empty() && waiting_.begin()->first.first <= now) {
    const auto due = waiting_.extract(waiting_.begin());
    const TimerId id = due.key().second;
    const Timer& timer = due.mapped();
    if (timer.period > 0) {
      due_[id] = now + timer.period;
      waiting_[{now + timer.period, id}] = timer;
    } else {
      due_.erase(id);
    }
    (*timer.action)();
  }
}

}  // namespace tilewire::match
