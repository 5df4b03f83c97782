// Object templates: files that hold the fields that many objects share.
#pragma once

#include "content/tiled/element.hpp"

namespace tilewire::content::tiled {

/// The object in a template's file. Throws an `Error` if there is none, or if it has a template itself.
const Element& object_of_template(const Element& document);

/// The template's object, with each field that the instance sets overridden.
Element instance_of(Element template_object, const Element& instance);

}  // namespace tilewire::content::tiled
