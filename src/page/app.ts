// The entry point of `topicle app`, which asks the engine, and so can also edit and run again.
import { addChoosing } from "./app/choosing";
import { addExport } from "./app/export";
import { addReruns, rerunCard } from "./app/rerun";
import { showStart } from "./app/start";
import { addTopicEdits } from "./app/topics";
import { addSteering } from "./steering/view";

addSteering(rerunCard);
addReruns();
addTopicEdits();
addChoosing();
addExport();
showStart();
